import type { Settings } from "../home/settings.ts";
import type { AskerApi, AskerMethod, AskerParams } from "../protocol/asker-calls.ts";
import { Connection } from "./connection.ts";
import { findHub } from "./find-hub.ts";

/** One call from a command, to a hub that is started if need be. */
export async function callHub<M extends AskerMethod>(
  settings: Settings,
  method: M,
  params: AskerParams<M>,
): Promise<AskerApi[M]["result"]> {
  const connection = new Connection(await findHub(settings));
  try {
    return await connection.call(method, params);
  } finally {
    connection.close();
  }
}
