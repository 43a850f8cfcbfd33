import * as z from "zod";
import { idSchema } from "./asker-calls.ts";
import { FIELD_NAME } from "./draft-fields.ts";
import { type HostPrompt, hostChoicesSchema } from "./host-prompt.ts";
import type { KindName, Spec } from "./kinds/index.ts";
import { limits } from "./limits.ts";
import type { Agent, Draft, Explanation, Message, Outcome, Report, Status, StoredRequest } from "./records.ts";
import type { RequestState } from "./request-state.ts";
import type { Session } from "./session.ts";
import type { Objections } from "./validation.ts";

const files = z.array(idSchema).max(limits.attachments, "holds more than the limit of 10 attachments");

/** A browser's change to one field of a draft. */
const draftEdit = z.object({
  field: z.string().regex(FIELD_NAME),
  /** `null` empties the field. */
  content: z.unknown(),
  /** When it was made, and always after `seen`, whatever the device's clock says. */
  at: z.number(),
  /** The `at` of the field's last edit that this browser had been shown. */
  seen: z.number().optional(),
});

export type DraftEdit = z.infer<typeof draftEdit>;

/** What a page may ask of the hub. Each call is safe to send twice. */
export const pageCalls = {
  presence: z.object({ attentive: z.boolean() }),
  /** The page has had this request for a moment, and its presence is up to date. */
  confirmShown: z.object({ id: idSchema }),
  card: z.object({ id: idSchema, withContent: z.boolean() }),
  draft: z.object({ id: idSchema, edits: z.array(draftEdit) }),
  answer: z.object({
    id: idSchema,
    submission: idSchema,
    answer: z.unknown(),
    hostChoices: hostChoicesSchema.optional(),
    comments: z.string(),
    files,
  }),
  correct: z.object({ id: idSchema, submission: idSchema, answer: z.unknown(), comments: z.string(), files }),
  explain: z.object({
    id: idSchema,
    submission: idSchema,
    index: z.int(),
    question: z.string().optional(),
    comment: z.string(),
  }),
  dismiss: z.object({ ids: z.array(idSchema) }),
  message: z.object({ agent: idSchema, id: idSchema, text: z.string(), files }),
  takeBack: z.object({ agent: idSchema, id: idSchema }),
  passOn: z.object({ agent: idSchema, id: idSchema }),
  goToTerminal: z.object({ agent: idSchema }),
  mayClose: z.object({}),
  isPaused: z.object({}),
  /** Pauses windows and notifications for a while. The page then closes itself. */
  later: z.object({}),
  /** The person has touched, typed or scrolled. */
  active: z.object({}),
  pair: z.object({}),
  sawFailure: z.object({ id: idSchema }),
  history: z.object({
    query: z.string(),
    project: z.string().optional(),
    uncollected: z.boolean().optional(),
    page: z.int().min(0),
    /** How the page writes dates, so that a search finds them as they are shown. */
    locale: z.string().optional(),
    timeZone: z.string().optional(),
  }),
  transcript: z.object({ id: idSchema }),
  /** Deletes only among the `ids` that a count gave. `uncollected` means the answers that no agent has collected. */
  clearHistory: z.object({
    project: z.string().optional(),
    countOnly: z.boolean().optional(),
    uncollected: z.boolean().optional(),
    ids: z.array(idSchema).optional(),
  }),
};

export type PageMethod = keyof typeof pageCalls;
export type PageParams<M extends PageMethod> = z.infer<(typeof pageCalls)[M]>;

/** A request as the inbox needs it. Pages are told whenever it changes. */
export interface Summary {
  id: string;
  kind: KindName;
  title: string;
  agent: Agent;
  createdAt: number;
  expiresAt: number;
  status: Status;
  state: RequestState;
  /** The agent gave up on its call just as the answer was sent, so the answer is told again. */
  mayRepeat: boolean;
  /** Another round of this exchange is to come. */
  continues: boolean;
  replacedBy?: string;
  canExplain: boolean;
  /** Set for one of a host's own prompts. */
  prompt?: Pick<HostPrompt, "topic" | "subagent" | "inTerminal" | "reachesModel" | "details" | "modes" | "rules">;
  /** Set for the card of a stopped turn. */
  turn?: StoredRequest["turn"];
  reported?: Report["status"];
  sourceMoved?: boolean;
  /** What was approved has failed, and the person has not seen that yet. */
  failureUnseen: boolean;
  /** Changes when the thread, the report or the corrections do. */
  revision: string;
}

/** An earlier request in a card's thread. */
export interface Round {
  id: string;
  spec: Spec;
  title: string;
  /** Its own, since the same path may name another picture in the next round. */
  html: Rendered;
  outcome?: Outcome;
  answerText: string;
}

/** Markdown source, and the HTML that the hub made of it. */
export type Rendered = [source: string, html: string][];

export interface CardContent {
  spec: Spec;
  html: Rendered;
  /** Where each `preview_html` is served. */
  mockups?: [source: string, address: string][];
  /** For an approval, only the version that the person last judged. */
  earlier: Round[];
  /** Which round of review an approval is, from the second on. */
  round?: number;
}

export interface Card {
  summary: Summary;
  content?: CardContent;
  draft?: Draft;
  thread: Explanation[];
  threadHtml: Rendered;
  outcome?: Outcome;
  answerText: string;
  report?: Report;
  /** Set for an answer that can be corrected: its corrections so far, newest first. */
  corrections?: { outcome: Outcome; answerText: string }[];
}

/**
 * Whether news would wake a stopped agent. It is `sent` between a wake-up and the turn that it starts, and `ignored`
 * once that turn has ended with the news unread.
 */
export type WakeState = "none" | "ready" | "sent" | "ignored";

export interface SessionView extends Pick<Session, "state" | "since" | "said"> {
  reportsTurns: boolean;
  /** The id of its stopped turn's card. */
  card?: string;
  wake: WakeState;
  hasTerminal: boolean;
}

export interface AgentView {
  agent: Agent;
  /** A message would reach it. */
  present: boolean;
  /** Set for a live session. */
  session?: SessionView;
  messages: Message[];
}

export interface HistoryItem {
  id: string;
  title: string;
  agent: Agent;
  project: string;
  status: Status;
  changesRequested?: true;
  at: number;
  answerText: string;
  comments?: string;
  /** Set once the answer has been corrected. */
  firstAnswer?: string;
  /** A message to the agent, which has no card. Only a search lists these. */
  isMessage?: true;
  attachments: number;
  /** An answer that no agent has heard. */
  uncollected: boolean;
  report?: Report;
}

/** Entries of History that a clear deletes, and that it keeps because they are still needed. */
export interface ClearCount {
  deleted: number;
  kept: number;
  /** The requests behind `deleted`, with those that they replaced. */
  ids: string[];
}

export interface HistoryPage {
  items: HistoryItem[];
  total: number;
  pageSize: number;
  projects: string[];
}

export interface PageResults {
  card: Card | null;
  /** The draft as it now stands. */
  draft: Draft;
  /** False when another answer came first. With objections from a script, the request stays open. */
  answer: boolean | Objections;
  mayClose: boolean;
  isPaused: boolean;
  /** The link that pairs one browser. */
  pair: string;
  history: HistoryPage;
  transcript: string | null;
  clearHistory: ClearCount;
}

export type PageResult<M extends PageMethod> = M extends keyof PageResults ? PageResults[M] : unknown;

export type PageApi = { [M in PageMethod]: { params: PageParams<M>; result: PageResult<M> } };

export interface Snapshot {
  event: "snapshot";
  build: string;
  /** Lets this connection upload files. */
  pass: string;
  /** Lets a paired device load pictures and frames through the proxy. */
  devicePass?: string;
  token?: string;
  canPair: boolean;
  requests: Summary[];
  agents: AgentView[];
}

export type PageEvent =
  | Snapshot
  | { event: "paired"; name: string }
  | { event: "request"; summary: Summary }
  | { event: "agent"; view: AgentView }
  | { event: "draft"; id: string; draft: Draft }
  | { event: "cleared"; ids: string[] }
  /** This hub is ending, and the next will have another address and secret, so no page can follow it. */
  | { event: "moved" }
  | { event: "retire" };
