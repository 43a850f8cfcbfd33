import { setImmediate as nextTurn } from "node:timers/promises";
import type { AskerApi, AskerParams } from "../protocol/asker-calls.ts";
import { currentOutcome, saidIn } from "../protocol/corrections.ts";
import { sessionAgentId } from "../protocol/digest.ts";
import { shortTitleOf } from "../protocol/kinds/index.ts";
import { SECOND } from "../protocol/limits.ts";
import type { ClearCount, HistoryItem, HistoryPage, PageParams } from "../protocol/page-calls.ts";
import type { Agent, RequestRecord } from "../protocol/records.ts";
import { searchable } from "../protocol/searchable.ts";
import { shortened } from "../protocol/shortened.ts";
import type { FileStore } from "./file-store.ts";
import { type Indexed, indexOf, itemsOf, keepIfShort } from "./history-entries.ts";
import { transcriptOf, typedIn } from "./transcript.ts";

const PAGE_SIZE = 20;
/** As the page's rows show a time. */
const MOMENT_WITH_DATE = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" } as const;
/** In milliseconds. */
const LONGEST_TURN = 5;

interface Needs {
  store: Pick<FileStore, "ids" | "read" | "readDraft" | "remove" | "mailboxIds" | "readMailbox">;
  isPresent(agent: Agent): boolean;
  /** The answer is in a reply to some agent, which has yet to confirm it. */
  isOnItsWay(id: string): boolean;
  removed(ids: string[]): void;
  forgetDeliveredMessages(agentId: string): void;
  failed(error: unknown): void;
}

const wordsOf = (query: string) => searchable(query).split(/\s+/).filter(Boolean);

function dateFormat(locale?: string, timeZone?: string): Intl.DateTimeFormat {
  try {
    return new Intl.DateTimeFormat(locale, { ...MOMENT_WITH_DATE, timeZone });
  } catch {
    // A browser can name a zone that this Node does not know, such as Etc/Unknown or +01:00.
    return new Intl.DateTimeFormat(undefined, MOMENT_WITH_DATE);
  }
}

/** Lets the hub serve others during a long run of reads. */
async function forEachInTurns<T>(values: T[], action: (value: T) => void): Promise<void> {
  let began = performance.now();
  for (const value of values) {
    if (performance.now() - began > LONGEST_TURN) {
      await nextTurn();
      began = performance.now();
    }
    action(value);
  }
}

/** What was asked and decided. The index is built some seconds after the start, or at the first look if that is sooner. */
export class History {
  private readonly index = new Map<string, Indexed | undefined>();
  /** For a request that replaced another, the other's id. */
  private readonly predecessors = new Map<string, string>();
  private readonly mailboxes = new Map<string, HistoryItem[]>();

  constructor(private readonly needs: Needs) {}

  /** For a request or an agent's mailbox that has changed or gone. It is read again when next needed. */
  forget(id: string): void {
    this.index.delete(id);
    this.mailboxes.delete(id);
  }

  async page({ query, project, uncollected, page, locale, timeZone }: PageParams<"history">): Promise<HistoryPage> {
    const all = await this.all();
    const words = wordsOf(query);
    const dates = dateFormat(locale, timeZone);
    const isInScope = (item: HistoryItem) =>
      (project === undefined || item.project === project) && (!uncollected || item.uncollected);
    const missingFrom = (text: string, { at }: HistoryItem) => {
      const missing = words.filter((word) => !text.includes(word));
      const date = missing.length > 0 ? searchable(dates.format(at)) : "";
      return missing.filter((word) => !date.includes(word));
    };
    const found: HistoryItem[] = [];
    await forEachInTurns(all, (entry) => {
      const { item, personal = "" } = entry;
      if (item && isInScope(item) && this.wasSent(entry, missingFrom(personal, item))) found.push(item);
    });
    await forEachInTurns(words.length > 0 && !uncollected ? await this.messages() : [], (item) => {
      if (!isInScope(item)) return;
      const missing = missingFrom(searchable([item.answerText, item.agent.name, item.project].join("\n")), item);
      if (missing.length === 0) found.push(item);
    });
    return {
      items: found.sort((a, b) => b.at - a.at).slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE),
      total: found.length,
      pageSize: PAGE_SIZE,
      projects: [...new Set(all.flatMap(({ item }) => item?.project ?? []))].sort(),
    };
  }

  /** The answers that match, for an agent or `popask history`. It searches and gives only what was sent. */
  async decisions(
    { query, projects, session }: AskerParams<"decisions">,
    longestAnswer = Infinity,
  ): Promise<AskerApi["decisions"]["result"]> {
    const words = wordsOf(query).filter((word) => word !== "*");
    const sessionId = session === undefined ? undefined : sessionAgentId(session);
    const inScope = (await this.all()).filter(
      ({ decision, project }) =>
        decision && (projects?.includes(project) ?? true) && (!sessionId || decision.sessions.includes(sessionId)),
    );
    const newestFirst = inScope.sort((a, b) => (b.decision?.at ?? 0) - (a.decision?.at ?? 0));
    const ids: string[] = [];
    await forEachInTurns(newestFirst, (entry) => {
      if (ids.length <= PAGE_SIZE && this.wasSent(entry, words)) ids.push(entry.id);
    });
    const decisions = ids.slice(0, PAGE_SIZE).flatMap((id) => {
      const record = this.needs.store.read(id);
      const outcome = record && currentOutcome(record);
      if (!record || !outcome) return [];
      return {
        id,
        title: shortTitleOf(record.request.spec),
        answer: shortened(saidIn(record, outcome), longestAnswer),
        at: Math.floor(outcome.at / SECOND),
        corrected: outcome !== record.outcome || undefined,
        project: projects ? undefined : record.request.agent.project,
      };
    });
    return { decisions, hasMore: ids.length > PAGE_SIZE };
  }

  async buildIndex(): Promise<void> {
    await this.all();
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
    for (const item of countOnly || uncollected ? [] : await this.messages()) {
      if (project === undefined || item.project === project) this.needs.forgetDeliveredMessages(item.agent.id);
    }
    const listed = (entries: Indexed[]) => entries.filter(({ item }) => item).length;
    return { deleted: listed(gone), kept: listed(inScope) - listed(unneeded), ids: gone.map(({ id }) => id) };
  }

  /** Returns the entries that it deleted. An entry that changes meanwhile stays, since its agent may need it again. */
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

  /** Whether each word is in the request's transcript. */
  private wasSent(entry: Indexed, words: string[]): boolean {
    const { id, lacks } = entry;
    if (words.length === 0) return true;
    if (lacks !== undefined && words.some((word) => word.includes(lacks))) return false;
    const sent = entry.sent ?? searchable(this.transcript({ id }) ?? "");
    const missing = words.find((word) => !sent.includes(word));
    if (entry.sent === undefined) entry.lacks = missing;
    return missing === undefined;
  }

  private async messages(): Promise<HistoryItem[]> {
    const { store } = this.needs;
    const ids = store.mailboxIds();
    await forEachInTurns(ids, (id) => {
      const mailbox = this.mailboxes.has(id) ? undefined : store.readMailbox(id);
      if (mailbox) this.mailboxes.set(id, itemsOf(mailbox));
    });
    return ids.flatMap((id) => this.mailboxes.get(id) ?? []);
  }

  private async all(): Promise<Indexed[]> {
    const unread = () => this.needs.store.ids().filter((id) => !this.index.has(id));
    const read = (id: string) => {
      // Another look may have read it meanwhile.
      if (this.index.has(id)) return;
      try {
        const record = this.needs.store.read(id);
        const draft = record?.outcome && this.needs.store.readDraft(id);
        const entry = record && indexOf(record, draft ? typedIn(draft) : "");
        this.index.set(id, entry);
        if (record && entry?.item) keepIfShort(entry, transcriptOf(record, this.predecessorsOf(id)));
        const successor = record?.outcome?.replacedBy;
        if (!successor) return;
        this.predecessors.set(successor, id);
        // Its transcript holds this request's explanations too.
        delete this.index.get(successor)?.sent;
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
