import { HubClient } from "../asker/hub-client.ts";
import { newId } from "../home/disk.ts";
import type { Settings } from "../home/settings.ts";
import { MINUTE } from "../protocol/limits.ts";
import type { Objections, Validation } from "../protocol/validation.ts";

/** A program that lives on, such as a dev server, lets the window close after this long with nothing to ask. */
const KEPT_WHILE_IDLE = MINUTE;

export const say = (line: string) => void process.stderr.write(`${line}\n`);

const connections = new Map<string, ScriptConnection>();

/**
 * One connection for all of a script's questions. The hub keeps the window open while it lasts, and it keeps the script
 * running only while a question is open.
 */
export class ScriptConnection {
  readonly agentId = newId("s");
  readonly hub: HubClient;
  /** By request id. */
  readonly validators = new Map<string, (values: Validation["values"]) => Promise<Objections>>();
  private users = 0;
  private timer?: NodeJS.Timeout;

  static for(settings: Settings): ScriptConnection {
    const key = JSON.stringify(settings);
    const connection = connections.get(key) ?? new ScriptConnection(settings, key);
    connections.set(key, connection);
    return connection;
  }

  private constructor(
    settings: Settings,
    private readonly key: string,
  ) {
    settings.warnings.forEach(say);
    this.hub = new HubClient(settings, say, {
      unref: true,
      validate: ({ id, values }) => this.validators.get(id)?.(values),
    });
  }

  async use<T>(action: () => Promise<T>): Promise<T> {
    this.users++;
    clearTimeout(this.timer);
    this.timer = setInterval(() => {}, MINUTE);
    try {
      return await action();
    } catch (error) {
      // The failure may have left a request open. Closing this connection makes the hub withdraw it.
      this.forget();
      throw error;
    } finally {
      if (--this.users === 0) this.rest();
    }
  }

  private rest(): void {
    clearTimeout(this.timer);
    const close = () => {
      this.forget();
      this.hub.close();
    };
    if (connections.get(this.key) === this) this.timer = setTimeout(close, KEPT_WHILE_IDLE).unref();
    else close();
  }

  private forget(): void {
    if (connections.get(this.key) === this) connections.delete(this.key);
  }
}
