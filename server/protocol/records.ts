import type { HostPrompt } from "./host-prompt.ts";
import type { Spec } from "./kinds/index.ts";
import type { Attachment, Explanation, Outcome, Status } from "./outcome.ts";

export * from "./outcome.ts";

import type { Overruling } from "./reasons.ts";
import { type Role, roleOf } from "./roles.ts";
import type { Session } from "./session.ts";

/** Ids become file names, so they hold nothing that a path could misread. */
export const ID_PATTERN = /^[a-z0-9][a-z0-9_-]{0,63}$/;

export interface Agent {
  id: string;
  /** Shared by the conversations of one MCP process. */
  process: string;
  pid: number;
  name: string;
  project: string;
  conversation?: string;
  role: Role;
  /** Of a session: its git branch and the start of its first prompt, which tell it from others in its project. */
  branch?: string;
  title?: string;
  /** Of an MCP process or a hook: the host's id for the session that it speaks for, where the host says. */
  session?: string;
}

/** Written once, when the request is asked. */
export interface StoredRequest {
  id: string;
  spec: Spec;
  agent: Agent;
  createdAt: number;
  expiresAt: number;
  fingerprint: string;
  follows?: string;
  prompt?: HostPrompt;
  /** For the card of a stopped turn. `at` names the turn in its session. */
  turn?: { at: number; failed: boolean };
  /** For a later version of an approval: which round of review it is. */
  round?: number;
  /** Pictures that the Markdown names, by the hash of their source. */
  images: Record<string, Attachment>;
}

export interface Report {
  /** `overruled` is for a host's prompt, where the terminal's answer came first and went the other way. */
  status: "executed" | "execute_failed" | "overruled";
  why?: Overruling;
  detail?: string;
  at: number;
  /** Set on a failure until the person has seen it. */
  unseen?: boolean;
}

/** What changes about a request besides its outcome and draft. */
export interface Progress {
  owner: Agent;
  thread: Explanation[];
  notSeenTold?: boolean;
  /** A notification has named this request. */
  notified?: boolean;
  /** For a stopped turn: it has stood long enough for the person to be told. */
  hasStood?: boolean;
  deliveredAt?: number;
  /** The outcome went to a call that was cancelled at that moment, so the agent may have heard it already. */
  mayRepeat?: boolean;
  report?: Report;
  /** What the person has said since in place of the outcome, oldest first. */
  corrections?: Outcome[];
  /** The host's id for the session whose hook saw this request's result, where the owner does not say. */
  session?: string;
  /** For an approval of a file or of git's changes: the asker has found that they no longer read as shown. */
  sourceMoved?: boolean;
  /** For a host's prompt: the model has taken it over after an Explain. */
  handedOver?: boolean;
  /** For a host's prompt: the host has said that its tool call is over. */
  callEnded?: boolean;
}

export interface RequestRecord {
  request: StoredRequest;
  progress: Progress;
  outcome?: Outcome;
  /** When it became news to the person again: another agent took it up, or what was approved failed. Not stored. */
  takenUpAt?: number;
}

/** What the person has typed so far. Only the kind's view knows the shape of `value`. */
export interface Draft<V = unknown> {
  comments: string;
  files: Attachment[];
  value?: V;
  /** Words that gave way to another device's later edit. `place` names their field, as "your comment" does. */
  replaced?: { id: string; place: string; text: string }[];
  /** The last edit of each field. draft-fields.ts names the fields. */
  edited?: Record<string, { at: number; browser: string }>;
}

/** The owner of an upload that is for a message. Any other upload's owner is a request's id. */
export const MESSAGE_BOX = "message";

export interface Message {
  id: string;
  text: string;
  attachments: Attachment[];
  sentAt: number;
  /** The request whose answer this message corrects. */
  corrects?: string;
  deliveredAt?: number;
  /** It went to a call that was cancelled at that moment, so the agent may have heard it already. */
  mayRepeat?: boolean;
  /** Its agent has gone, and the person wants it to go to the next one in that project. */
  passedOn?: boolean;
}

export interface Mailbox {
  agent: Agent;
  messages: Message[];
  /** The host's ids of the sessions whose hooks have seen this agent's results. */
  sessions: string[];
  /** Requests of other agents that this one has asked by the same key, and whose outcome it has not heard. */
  sharedRequests?: string[];
  /** The turn after which the agent was last woken, and the deliveries that it was woken for. */
  woken?: { at: number; for: string[] };
}

export function sessionAgent({ id, pid, label: name, project, branch, title }: Session): Agent {
  return { id, process: id, pid, name, project, branch, title, role: "session" };
}

/** A hook's process. It has its session's names, and its `process` is that session's agent. */
export function hookAgent(session: Session, pid: number): Agent {
  return { ...sessionAgent(session), id: `${session.id}-${pid}`, pid, role: "hook" };
}

/** The agent that a request is shown under. A host's prompt belongs to the hook that asks it, and shows under its session. */
export function agentOf({ progress: { owner } }: RequestRecord): Agent {
  return owner.role === "hook" ? { ...owner, id: owner.process, role: "session" } : owner;
}

export function askedAt(record: RequestRecord): number {
  return record.takenUpAt ?? record.request.createdAt;
}

/** The pictures that were copied for a request and for its explanations. */
export function copiedPictures({ request, progress }: RequestRecord): Attachment[] {
  return [request, ...progress.thread].flatMap(({ images = {} }) => Object.values(images));
}

export function statusOf(record: RequestRecord): Status {
  return record.outcome?.status ?? "pending";
}

export function outstandingExplanation(thread: Explanation[]): Explanation | undefined {
  return thread.find((explanation) => explanation.about && !explanation.closed);
}

/** Set while a request is a host's own prompt, which belongs to the hook that asked it. */
export function promptOf({ request, progress }: RequestRecord): HostPrompt | undefined {
  return progress.handedOver ? undefined : request.prompt;
}

/** A script explains nothing, but a host's hook may be able to pass the question to its model. */
export function canExplain(record: RequestRecord): boolean {
  return promptOf(record)?.reachesModel ?? roleOf(record.progress.owner).comesBack;
}

export const isQueued = (message: Message) => message.deliveredAt === undefined;
