import { statSync } from "node:fs";
import { uptime } from "node:os";
import { join } from "node:path";
import { SECOND } from "../protocol/limits.ts";
import type { Session } from "../protocol/session.ts";
import { namesIn, readOwnJson, removePath, saveInHome } from "./disk.ts";
import { isAlive } from "./hub-pid.ts";
import { sessionsFolder } from "./paths.ts";

/** What Claude Code writes in its file for each process. */
export interface HostStatus {
  sessionId?: string;
  status?: string;
  writtenAt: number;
}

const pathOf = (home: string, id: string) => join(sessionsFolder(home), `${id}.json`);

/** The file is not documented, so popask does without it wherever it is missing or unreadable. */
export function readHostStatus(file: string | undefined): HostStatus | undefined {
  const { sessionId, status, statusUpdatedAt } = (file && readOwnJson(file)) || {};
  if (!file || typeof status !== "string") return undefined;
  return { sessionId, status, writtenAt: statusUpdatedAt ?? statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 };
}

/** Only the host's status file shows an interrupted turn, or a `/clear` without `--turns`, since neither runs a hook. */
function withHostStatus(session: Session): Session | undefined {
  const host = readHostStatus(session.statusFile);
  if (!host || host.writtenAt <= session.at) return session;
  if (host.sessionId !== session.hostId) return undefined;
  if (host.status === "waiting") return { ...session, askingSince: host.writtenAt };
  const wasInterrupted = host.status === "idle" && session.state === "working" && !session.awaitsBackground;
  return wasInterrupted ? { ...session, state: "stopped", since: host.writtenAt, said: undefined } : session;
}

/** A whole session whose process still runs. The file of any other is deleted, since it quotes the conversation. */
export function readSession(home: string, id: string): Session | undefined {
  const session: Session | undefined = readOwnJson(pathOf(home, id));
  if (session?.id !== id) return undefined;
  // After a restart of the machine, another program may have the process's id.
  const bootedAt = Date.now() - uptime() * SECOND;
  const isWhole = [session.label, session.project].every((text) => text && typeof text === "string");
  if (isWhole && session.at > bootedAt && isAlive(session.pid)) return session;
  removeSession(home, id);
  return undefined;
}

export function storedSessions(home: string): Session[] {
  return namesIn(sessionsFolder(home)).flatMap((name) => readSession(home, name.replace(/\.json$/, "")) ?? []);
}

/** The sessions as they stand now. */
export function liveSessions(home: string): Session[] {
  return storedSessions(home).flatMap((session) => withHostStatus(session) ?? []);
}

export function saveSession(home: string, session: Session): void {
  saveInHome(home, pathOf(home, session.id), JSON.stringify(session));
}

export function removeSession(home: string, id: string): void {
  removePath(pathOf(home, id));
}
