import type { HookFormat } from "./hook-format.ts";
import type { Setup } from "./setup.ts";

/** All that popask knows of one program that runs an agent. Times are in milliseconds. */
export interface Host {
  /** As typed after `popask install` and `popask hook`. */
  name: string;
  label: string;
  /** Matches the `clientInfo.name` that it sends to an MCP server. */
  clientName: RegExp;
  /** How long a call blocks unless a setting says otherwise: a little under the time at which the host cuts it. */
  waitBudget?: number;
  /** The budget of a call with a progress token, where progress resets the host's clock. */
  waitBudgetWithProgress?: number;
  /** A limit that holds whatever popask's settings say. */
  longestWait?(env: NodeJS.ProcessEnv): number;
  /** It sends a cancellation after every result, so a late one means nothing. */
  cancelsAfterSuccess?: boolean;
  /** It starts an MCP server in some folder other than the project. */
  startsOutsideProject?: boolean;
  /** The person runs it to see a window, which therefore opens at once. */
  startedByPerson?: boolean;
  /** The id of the session that makes a call, from the call's `_meta`. */
  sessionOfCall?(meta: Record<string, unknown>): unknown;
  /** The name under which `ask_user` is listed. */
  askUserName?: string;
  /** Without this, `popask install` does not offer the host. */
  setup?: Setup;
  /** How `popask hook NAME` talks to it. */
  hook?: HookFormat;
}
