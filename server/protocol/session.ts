/** Where a session's terminal is, as its host's environment says. */
export interface Terminal {
  tmux?: { socket: string; pane: string };
  /** The id of an X11 window. */
  window?: number;
  /** The bundle id of a macOS program. */
  app?: string;
}

/** What never changes about a session. */
export interface SessionIdentity {
  /** The id of the session's agent. */
  id: string;
  /** The host's own id for the session. */
  hostId: string;
  /** The host as `popask install` names it, and as people do. */
  host: string;
  label: string;
  project: string;
  branch?: string;
  /** The host's process. The session ends with it. */
  pid: number;
  terminal?: Terminal;
  /** A file in which the host says what it is doing. */
  statusFile?: string;
  /** The host's hooks can hand the model a message while it works. */
  hooksReachModel: boolean;
}

/** One conversation in a host. Hooks write it, and the hub and `popask status` read it. */
export interface Session extends SessionIdentity {
  /** The start of its first prompt. */
  title?: string;
  hasBegun: boolean;
  state: "working" | "stopped" | "failed";
  since: number;
  /** When the latest event came. It tells one turn from the next. */
  at: number;
  /** The turn has ended, but the host will start another when its background work does. */
  awaitsBackground?: boolean;
  /** The last sentence of its latest message. */
  said?: string;
  /** Its host was set up with `--turns`. */
  reportsTurns?: boolean;
  /** It reports its turns, and its host lets a hook start one. */
  canBeWoken?: boolean;
  /** Read from `statusFile`: the host has had a prompt of its own on screen since this time. */
  askingSince?: number;
}

export type SessionEvent =
  /** `isNewProcess` is false after `/clear` or `/resume`. */
  | { type: "start"; isNewProcess: boolean }
  /** A turn starts. It has `text` if the person typed it. */
  | { type: "prompt"; text?: string }
  /** The host asks one of its own prompts. */
  | { type: "ask" }
  /** A turn ends. It has no `message` if the person interrupted it. */
  | { type: "stop"; message?: string; failed?: boolean; awaitsBackground?: boolean }
  | { type: "end" };

const LONGEST_TITLE = 40;
const LONGEST_SENTENCE = 200;

/** Text as one short line, with no character that could hide or reorder another. */
export function shortLine(text: string, longest: number): string {
  const line = text
    .slice(0, 10 * longest)
    .replace(/\s+/g, " ")
    .trim();
  const letters = [...line.replace(/[\p{Cc}\p{Bidi_C}]/gu, "\ufffd")];
  return letters.length > longest ? `${letters.slice(0, longest).join("").trimEnd()}…` : letters.join("");
}

export function lastSentence(message: string): string | undefined {
  const line = message.split("\n").findLast((each) => /[\p{L}\p{N}]/u.test(each)) ?? "";
  const sentence = line.split(/(?<=[.!?]\s|[。！？])/).findLast((each) => /[\p{L}\p{N}]/u.test(each));
  // The sentence is shown as plain text, so it loses Markdown's signs for headings, quotes, lists and bold words.
  const plain = sentence?.replace(/^\s*([#>*-]+\s)+/, "").replaceAll(/\*\*(\w[^*]*)\*\*/g, "$1");
  return plain && shortLine(plain, LONGEST_SENTENCE);
}

/** A session that has had no turn yet. */
export function newSession(identity: SessionIdentity, at: number): Session {
  return { ...identity, hasBegun: false, state: "stopped", since: at, at };
}

/** The one place where a session changes. Gives `undefined` for one that has ended. */
export function nextSession(session: Session, event: SessionEvent, at: number): Session | undefined {
  // A host does not wait for every hook, so an earlier event's hook can be the slower one.
  if (at < session.at) return session;
  const enter = (state: Session["state"]) => {
    const since = state === "working" && session.state === "working" ? session.since : at;
    return { ...session, hasBegun: true, awaitsBackground: undefined, state, since, at };
  };
  switch (event.type) {
    case "start":
      return session;
    case "prompt": {
      // The title is part of the session's name, so it is given once.
      const title = session.hasBegun ? session.title : shortLine(event.text ?? "", LONGEST_TITLE) || undefined;
      return { ...enter("working"), title };
    }
    case "ask":
      return session.hasBegun ? session : enter("working");
    case "stop": {
      const said = lastSentence(event.message ?? "");
      if (event.awaitsBackground) return { ...enter("working"), awaitsBackground: true, said };
      return { ...enter(event.failed ? "failed" : "stopped"), said };
    }
    case "end":
      return undefined;
  }
}

/** Whether this event shows that the session has taken the place of any other in its process and project. */
export function replacesOthers(event: SessionEvent): boolean {
  return event.type === "prompt" || (event.type === "start" && !event.isNewProcess);
}
