import type { Settings } from "../home/settings.ts";
import type { AskerApi, AskerMethod, AskerParams } from "../protocol/asker-calls.ts";
import { Connection } from "./connection.ts";
import type { Reached } from "./dial.ts";
import { findHub, keepOrReplace, runningHub } from "./find-hub.ts";

type Reply<M extends AskerMethod> = Promise<AskerApi[M]["result"]>;

/** Makes one call, and closes the connection. */
export function callOnce<M extends AskerMethod>(hub: Reached, method: M, params: AskerParams<M>): Reply<M> {
  const connection = new Connection(hub);
  return connection.call(method, params).finally(() => connection.close());
}

/** One call from a command, to a hub that is started if need be. */
export async function callHub<M extends AskerMethod>(settings: Settings, method: M, params: AskerParams<M>): Reply<M> {
  return callOnce(await findHub(settings), method, params);
}

/** One call to the home's hub, or none if no hub is running. */
export async function callRunningHub<M extends AskerMethod>(settings: Settings, method: M, params: AskerParams<M>) {
  const hub = await runningHub(settings.home);
  return hub && callOnce(await keepOrReplace(hub, settings), method, params);
}
