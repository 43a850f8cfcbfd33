import { createHash } from "node:crypto";

function sortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The same for equal JSON values, whatever the order of their keys. */
export function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value, sortedKeys)).digest("hex").slice(0, 24);
}

/** The id of the agent that stands for one of a host's sessions. */
export const sessionAgentId = (hostId: string) => `h${digest(hostId)}`;
