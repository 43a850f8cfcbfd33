import { newId } from "../home/disk.ts";
import { digest } from "../protocol/digest.ts";
import type { Agent } from "../protocol/records.ts";

const thisProcess = newId("a");

export function agentFor(name: string, project: string, conversation?: string, session?: string): Agent {
  const id = conversation === undefined ? thisProcess : `${thisProcess}-${digest(conversation)}`;
  return { id, process: thisProcess, pid: process.pid, name, project, conversation, session, role: "mcp" };
}
