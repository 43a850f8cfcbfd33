import { setImmediate as nextTurn } from "node:timers/promises";
import { answerTextOf, kindOf, titleOf } from "../protocol/kinds/index.ts";
import type { ClearCount, HistoryItem, HistoryPage, PageParams } from "../protocol/page-calls.ts";
import { type Agent, agentOf, decidedByPerson, type RequestRecord } from "../protocol/records.ts";
import { searchable } from "../protocol/searchable.ts";
import type { FileStore } from "./file-store.ts";
import { transcriptOf } from "./transcript.ts";

const PAGE_SIZE = 20;
const LONGEST_TEXT = 500;
const READS_PER_TURN = 100;

interface Needs {
  store: Pick<FileStore, "ids" | "read" | "remove">;
  isPresent(agent: Agent): boolean;
  /** The answer is in a reply to some agent, which has yet to confirm it. */
  isOnItsWay(id: string): boolean;
  removed(ids: string[]): void;
  failed(error: unknown): void;
}

/** The little that is kept in memory about each request. */
interface Indexed {
  id: string;
  project: string;
  follows?: string;
  /** It is open, or its agent has yet to hear how it ended. */
  active: boolean;
  /** The agent that is expected back with another round. */
  continuedBy?: Agent;
  /** Absent for a request that History does not list: an open one, or one that another replaced. */
  item?: HistoryItem;
  /** A word that a search did not find in it. A longer word that holds this one needs no second look. */
  lacks?: string;
}

/** A copy, because a slice would keep the whole text in memory. */
const shortened = (text: string) =>
  text.length > LONGEST_TEXT ? `${structuredClone(text.slice(0, LONGEST_TEXT))}…` : text;

function itemOf(record: RequestRecord): HistoryItem | undefined {
  const { request, outcome, progress } = record;
  if (!outcome || outcome.replacedBy) return undefined;
  return {
    id: request.id,
    title: shortened(titleOf(request.spec)),
    agent: agentOf({ request, progress: { ...progress, owner: request.agent } }),
    project: request.agent.project,
    status: outcome.status,
    changesRequested: Object(outcome.answer).changesRequested,
    at: outcome.at,
    answerText: shortened(answerTextOf(record)),
    comments: outcome.comments && shortened(outcome.comments),
    attachments: outcome.attachments?.length ?? 0,
    uncollected: decidedByPerson(outcome.status) && progress.deliveredAt === undefined,
    report: progress.report && { ...progress.report, detail: shortened(progress.report.detail ?? "") },
  };
}

function indexOf(record: RequestRecord): Indexed {
  const { request, outcome, progress } = record;
  return {
    id: request.id,
    project: request.agent.project,
    follows: request.follows,
    active: !outcome || (progress.deliveredAt === undefined && outcome.status !== "expired"),
    continuedBy: outcome && !request.turn && kindOf(request.spec).continues?.(outcome) ? progress.owner : undefined,
    item: itemOf(record),
  };
}

/** Lets the hub serve others during a long run of reads. */
async function forEachInTurns<T>(values: T[], action: (value: T) => void): Promise<void> {
  for (const [position, value] of values.entries()) {
    if (position % READS_PER_TURN === READS_PER_TURN - 1) await nextTurn();
    action(value);
  }
}

/** What was asked and decided. The index is built when a page first looks, so a large home does not slow a start. */
export class History {
  private readonly index = new Map<string, Indexed | undefined>();
  /** For a request that replaced another, the other's id. */
  private readonly predecessors = new Map<string, string>();

  constructor(private readonly needs: Needs) {}

  /** For a request that has changed or gone. It is read again when next needed. */
  forget(id: string): void {
    this.index.delete(id);
  }

  async page({ query, project, uncollected, page }: PageParams<"history">): Promise<HistoryPage> {
    const all = await this.all();
    const words = searchable(query).split(/\s+/).filter(Boolean);
    const found: HistoryItem[] = [];
    await forEachInTurns(all, (entry) => {
      const { item } = entry;
      if (!item || (project !== undefined && item.project !== project) || (uncollected && !item.uncollected)) return;
      if (this.matches(entry, item, words)) found.push(item);
    });
    return {
      items: found.sort((a, b) => b.at - a.at).slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE),
      total: found.length,
      pageSize: PAGE_SIZE,
      projects: [...new Set(all.flatMap(({ item }) => item?.project ?? []))].sort(),
    };
  }

  transcript({ id }: PageParams<"transcript">): string | null {
    const record = this.needs.store.read(id);
    return record ? transcriptOf(record, this.predecessorsOf(id)) : null;
  }

  /** The requests that this one took the place of, oldest first. */
  private predecessorsOf(id: string): RequestRecord[] {
    const earlierId = this.predecessors.get(id);
    const earlier = earlierId === undefined ? undefined : this.needs.store.read(earlierId);
    return earlier ? [...this.predecessorsOf(earlier.request.id), earlier] : [];
  }

  /** With `countOnly` it says what would go. Given those `ids` back, it deletes them, and nothing that has settled since. */
  async clear({ project, countOnly, uncollected, ids }: PageParams<"clearHistory">): Promise<ClearCount> {
    const all = await this.all();
    const needed = this.stillNeeded(all);
    const inScope = all.filter(
      (entry) => (project === undefined || entry.project === project) && (!uncollected || entry.item?.uncollected),
    );
    const mayGo = ({ id }: Indexed) => (uncollected ? !this.needs.isOnItsWay(id) : !needed.has(id));
    const [unneeded, agreed] = [inScope.filter(mayGo), new Set(ids)];
    const gone = countOnly ? unneeded : await this.remove(unneeded.filter(({ id }) => agreed.has(id)));
    const listed = (entries: Indexed[]) => entries.filter(({ item }) => item).length;
    return { deleted: listed(gone), kept: listed(inScope) - listed(unneeded), ids: gone.map(({ id }) => id) };
  }

  /** Returns those that were deleted. One that changes meanwhile stays, since its agent may need it again. */
  private async remove(entries: Indexed[]): Promise<Indexed[]> {
    const gone: Indexed[] = [];
    try {
      await forEachInTurns(entries, (entry) => {
        if (this.index.get(entry.id) !== entry || this.needs.isOnItsWay(entry.id)) return;
        this.needs.store.remove(entry.id);
        this.forget(entry.id);
        gone.push(entry);
      });
    } finally {
      this.needs.removed(gone.map(({ id }) => id));
    }
    return gone;
  }

  /** Open requests, uncollected answers, and every round of an exchange that is still going on. */
  private stillNeeded(all: Indexed[]): Set<string> {
    const earlierOf = new Map(all.map(({ id, follows }) => [id, follows]));
    const followed = new Set(earlierOf.values());
    const needed = new Set<string>();
    for (const entry of all) {
      const goesOn = entry.continuedBy && !followed.has(entry.id) && this.needs.isPresent(entry.continuedBy);
      if (entry.active || goesOn) needed.add(entry.id);
    }
    // The loop also visits what it adds. A replaced request holds explanations that its successor's entry shows.
    for (const id of needed) {
      for (const earlier of [earlierOf.get(id), this.predecessors.get(id)]) if (earlier) needed.add(earlier);
    }
    return needed;
  }

  /** Whole texts stay on disk. One is read only when the index cannot settle the matter. */
  private matches(entry: Indexed, item: HistoryItem, words: string[]): boolean {
    if (words.length === 0) return true;
    const { lacks } = entry;
    if (lacks !== undefined && words.some((word) => word.includes(lacks))) return false;
    const listed = searchable([item.title, item.answerText, item.comments, item.agent.name, item.project].join("\n"));
    const missing = words.filter((word) => !listed.includes(word));
    if (missing.length === 0) return true;
    const whole = searchable(this.transcript({ id: item.id }) ?? "");
    entry.lacks = missing.find((word) => !whole.includes(word));
    return entry.lacks === undefined;
  }

  private async all(): Promise<Indexed[]> {
    const unread = () => this.needs.store.ids().filter((id) => !this.index.has(id));
    const read = (id: string) => {
      try {
        const record = this.needs.store.read(id);
        this.index.set(id, record && indexOf(record));
        if (record?.outcome?.replacedBy) this.predecessors.set(record.outcome.replacedBy, id);
      } catch (error) {
        // It stays out of the index, so the next look tries it again.
        this.needs.failed(error);
      }
    };
    await forEachInTurns(unread(), read);
    // Requests can arrive or change during those turns.
    for (const id of unread()) read(id);
    return [...this.index.values()].filter((entry) => entry !== undefined);
  }
}
