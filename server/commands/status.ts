import { parseArgs } from "node:util";
import { readWaiting } from "../home/hub-news.ts";
import { connectedMachines } from "../home/machines.ts";
import { homeFolder } from "../home/paths.ts";
import { liveSessions } from "../home/sessions.ts";
import { SECOND } from "../protocol/limits.ts";
import { nameOf } from "../protocol/names.ts";

const STATES = ["waiting", "failed", "stopped", "working"] as const;

export function readOwnStatus(home: string) {
  const { pending, since: waitingSince } = readWaiting(home);
  const sessions = liveSessions(home).filter(({ reportsTurns }) => reportsTurns);
  const agents = sessions.map(({ id, label, host, project, branch, title, state, since }) => ({
    name: nameOf({ name: label, project, branch, title }, sessions),
    host,
    project,
    branch,
    state: waitingSince[id] === undefined ? state : ("waiting" as const),
    since: Math.floor((waitingSince[id] ?? since) / SECOND),
  }));
  return { agents, pending };
}

/** Covers the connected machines too. Reads only files, so that a status bar can call it every second. */
export function readStatus(home: string) {
  const machines = [{ name: undefined, status: readOwnStatus(home) }, ...connectedMachines(home)];
  return {
    agents: machines.flatMap(({ name, status }) => status.agents.map((agent) => ({ ...agent, machine: name }))),
    pending: machines.reduce((sum, { status }) => sum + status.pending, 0),
  };
}

function statusLine({ agents, pending }: ReturnType<typeof readStatus>): string {
  const counts = STATES.map((state) => ({ state, count: agents.filter((agent) => agent.state === state).length }));
  const states = counts.filter(({ count }) => count > 0).map(({ state, count }) => `${count} ${state}`);
  return [pending > 0 && `${pending} to answer`, states.join(", ")].filter(Boolean).join("; ") || "Nothing to answer";
}

export async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: { json: { type: "boolean" } } });
  const status = readStatus(homeFolder());
  console.log(values.json ? JSON.stringify(status) : statusLine(status));
}
