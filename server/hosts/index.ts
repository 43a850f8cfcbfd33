import { SECOND } from "../protocol/limits.ts";
import type { Host } from "./shared/host.ts";

// The MCP server and every hook load all of these, so a host's file only describes, and imports nothing large.
const found = import.meta.glob<Host>(["./*.ts", "./*/index.ts", "!./index.ts", "!./*.test.ts"], {
  eager: true,
  import: "default",
});

export const HOSTS: Host[] = Object.values(found);

/** Under the 60 s at which most MCP clients cut a call. */
const USUAL_WAIT_BUDGET = 50 * SECOND;

export type ConnectedHost = Omit<Host, "name" | "clientName">;

/** The host behind an MCP client's name. Of one that popask does not know, there is only a label. */
export function hostOfClient(clientName = ""): ConnectedHost {
  return HOSTS.find((host) => host.clientName.test(clientName)) ?? { label: clientName.slice(0, 80) || "An agent" };
}

/** How long a call may block, in milliseconds. `waitSeconds` is the person's setting. */
export function waitBudget(host: ConnectedHost, hasProgressToken: boolean, waitSeconds?: number, env = process.env) {
  const own = (hasProgressToken ? host.waitBudgetWithProgress : undefined) ?? host.waitBudget ?? USUAL_WAIT_BUDGET;
  const wanted = waitSeconds === undefined ? own : waitSeconds * SECOND || Infinity;
  return Math.min(wanted, host.longestWait?.(env) ?? Infinity);
}
