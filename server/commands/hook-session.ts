import { findHostPid, outputOf } from "../asker/host-pid.ts";
import { projectPath } from "../asker/project.ts";
import { terminalIn } from "../desktop/terminal.ts";
import { readSession, removeSession, saveSession, storedSessions } from "../home/sessions.ts";
import type { HookEvent } from "../hosts/shared/hook-format.ts";
import type { Host } from "../hosts/shared/host.ts";
import { sessionAgentId } from "../protocol/digest.ts";
import { newSession, nextSession, replacesOthers, type Session, type SessionEvent } from "../protocol/session.ts";

type Named = Pick<HookEvent, "projects"> & { session: string };

function firstSeen(host: Host, { session: hostId, projects }: Named, at: number): Session {
  const project = projectPath(projects[0] ?? ".");
  // Where the host's process cannot be found, the session lasts as long as this hook.
  const pid = findHostPid() ?? process.pid;
  const identity = {
    id: sessionAgentId(hostId),
    hostId,
    host: host.name,
    label: host.label,
    project,
    branch: outputOf("git", ["-C", project, "branch", "--show-current"]).trim() || undefined,
    pid,
    terminal: terminalIn(process.env),
    statusFile: host.hook?.statusFile?.(pid),
    hooksReachModel: host.hook?.reachesModel ?? false,
  };
  return newSession(identity, at);
}

/** Applies a hook's event to its session's file, and returns the session. No hub needs to run for this. */
export function recordEvent(
  home: string,
  host: Host,
  named: Named,
  event: SessionEvent,
  reportsTurns = false,
): Session | undefined {
  // Hooks start in the order of their events, whatever the order in which they get here.
  const at = performance.timeOrigin;
  const id = sessionAgentId(named.session);
  const stored = readSession(home, id);
  if (!stored && event.type === "end") return undefined;
  const next = nextSession(stored ?? firstSeen(host, named, at), event, at);
  if (!next) {
    removeSession(home, id);
    return undefined;
  }
  if (!stored && host.hook?.hasOneSession && replacesOthers(event)) {
    const earlier = storedSessions(home).filter(({ pid, project }) => pid === next.pid && project === next.project);
    for (const session of earlier) removeSession(home, session.id);
  }
  const turns = reportsTurns ? { reportsTurns, canBeWoken: host.hook?.wake !== undefined } : {};
  if (next !== stored) saveSession(home, { ...next, ...turns });
  return next;
}
