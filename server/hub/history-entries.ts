import { currentOutcome, isDecision, saidIn } from "../protocol/corrections.ts";
import { sessionAgentId } from "../protocol/digest.ts";
import { answerTextOf, kindOf, titleOf } from "../protocol/kinds/index.ts";
import type { HistoryItem } from "../protocol/page-calls.ts";
import {
  type Agent,
  agentOf,
  decidedByPerson,
  type Mailbox,
  promptOf,
  type RequestRecord,
} from "../protocol/records.ts";
import { searchable } from "../protocol/searchable.ts";
import { shortened } from "../protocol/shortened.ts";

const LONGEST_TEXT = 500;
/** A longer transcript stays on disk, and is read for each search that needs it. */
const LONGEST_IN_MEMORY = 4000;

/** The little that is kept in memory about each request. */
export interface Indexed {
  id: string;
  project: string;
  follows?: string;
  /** It is open, or its agent has yet to hear how it ended. */
  active: boolean;
  /** The agent that is expected back with another round. */
  continuedBy?: Agent;
  /** Absent for a request that History does not list: an open one, or one that another replaced. */
  item?: HistoryItem;
  /** Set for an answer that agents may look up, with the agent ids of the sessions that it was given in. */
  decision?: { at: number; sessions: string[] };
  /** Its transcript as a search reads it, unless that is long. */
  sent?: string;
  /** A word that its long transcript lacks. As the person types on, the transcript need not be read again. */
  lacks?: string;
  /** What only the person's own search reads: their draft, and the names on the row. */
  personal?: string;
}

export function keepIfShort(entry: Indexed, transcript: string): void {
  if (transcript.length <= LONGEST_IN_MEMORY) entry.sent = searchable(transcript);
}

/** A copy, because a slice would keep the whole text in memory. */
const excerpt = (text: string) => structuredClone(shortened(text, LONGEST_TEXT));

function itemOf(record: RequestRecord): HistoryItem | undefined {
  const { request, outcome: first, progress } = record;
  const outcome = currentOutcome(record);
  if (!first || !outcome || outcome.replacedBy) return undefined;
  return {
    id: request.id,
    title: excerpt(titleOf(request.spec)),
    agent: agentOf({ request, progress: { ...progress, owner: request.agent } }),
    project: request.agent.project,
    status: outcome.status,
    changesRequested: Object(outcome.answer).changesRequested,
    at: outcome.at,
    answerText: excerpt(answerTextOf({ request, outcome })),
    firstAnswer: outcome === first ? undefined : excerpt(saidIn(record, first)),
    comments: outcome.comments && excerpt(outcome.comments),
    attachments: outcome.attachments?.length ?? 0,
    uncollected: decidedByPerson(outcome.status) && progress.deliveredAt === undefined,
    report: progress.report && { ...progress.report, detail: excerpt(progress.report.detail ?? "") },
  };
}

/** A row for each message of a mailbox. A correction has its request's row. */
export function itemsOf({ agent, messages }: Mailbox): HistoryItem[] {
  return messages
    .filter(({ corrects }) => !corrects)
    .map(({ id, text, sentAt, attachments, deliveredAt }) => ({
      id,
      agent,
      isMessage: true,
      title: "Your message",
      project: agent.project,
      status: "answered",
      at: sentAt,
      answerText: text,
      attachments: attachments.length,
      uncollected: deliveredAt === undefined,
    }));
}

function sessionsOf(record: RequestRecord): string[] {
  const hostIds = [record.request.agent.session, record.progress.session].filter((id) => id !== undefined);
  return [agentOf(record).id, ...hostIds.map((id) => sessionAgentId(id))];
}

export function indexOf(record: RequestRecord, typed: string): Indexed {
  const { request, outcome, progress } = record;
  // The host had stopped waiting, so its terminal may have been given another answer.
  const wasNotUsed = promptOf(record) !== undefined && progress.deliveredAt === undefined;
  // A stopped turn that got no reply is listed only for the sake of words that were left on its card.
  const item = request.turn && outcome?.status !== "answered" && typed === "" ? undefined : itemOf(record);
  return {
    id: request.id,
    project: request.agent.project,
    follows: request.follows,
    active: !outcome || (progress.deliveredAt === undefined && outcome.status !== "expired"),
    continuedBy: outcome && !request.turn && kindOf(request.spec).continues?.(outcome) ? progress.owner : undefined,
    item,
    decision: item && isDecision(record) && !wasNotUsed ? { at: item.at, sessions: sessionsOf(record) } : undefined,
    personal: item && searchable([typed, item.agent.name, item.project].join("\n")),
  };
}
