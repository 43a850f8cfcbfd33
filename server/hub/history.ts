import { setImmediate as breathe } from "node:timers/promises";
import { answerTextOf, titleOf } from "../protocol/kinds/index.ts";
import type { HistoryItem, HistoryPage, PageParams } from "../protocol/page-calls.ts";
import type { RequestRecord } from "../protocol/records.ts";
import type { RequestRepository } from "../requests/request-repository.ts";
import type { FileStore } from "./file-store.ts";

const PAGE_SIZE = 20;
const LONGEST_TEXT = 500;
const READS_PER_TURN = 100;

/** A copy, because a slice would keep the whole text in memory. */
const shortened = (text: string) =>
  text.length > LONGEST_TEXT ? `${structuredClone(text.slice(0, LONGEST_TEXT))}…` : text;

function itemOf(record: RequestRecord | undefined): HistoryItem | undefined {
  if (!record?.outcome || record.outcome.replacedBy) return undefined;
  const { request, outcome, progress } = record;
  return {
    id: request.id,
    title: shortened(titleOf(request.spec)),
    agent: request.agent.name,
    project: request.agent.project,
    status: outcome.status,
    at: outcome.at,
    answerText: shortened(answerTextOf(record)),
    comments: outcome.comments && shortened(outcome.comments),
    report: progress.report,
  };
}

function matches(
  { title, answerText, comments, agent, project, status, report }: HistoryItem,
  words: string[],
): boolean {
  const text = [title, answerText, comments, agent, project, status, report?.detail].join("\n").toLowerCase();
  return words.every((word) => text.includes(word));
}

/** What was asked and decided. The index is built when a page first looks, so a large home does not slow a start. */
export class History {
  private readonly items = new Map<string, HistoryItem | undefined>();

  constructor(private readonly store: FileStore) {}

  forget(id: string): void {
    this.items.delete(id);
  }

  async page({ query, project, page }: PageParams<"history">): Promise<HistoryPage> {
    const all = await this.all();
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    const found = all.filter((item) => (project === undefined || item.project === project) && matches(item, words));
    return {
      items: found.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE),
      total: found.length,
      pageSize: PAGE_SIZE,
      projects: [...new Set(all.map((item) => item.project))].sort(),
    };
  }

  /** An answer that its agent has not heard is never cleared. */
  async clear(requests: RequestRepository, project?: string): Promise<void> {
    for (const [index, id] of this.store.ids().entries()) {
      if (index % READS_PER_TURN === 0) await breathe();
      const record = this.store.read(id);
      if (!record?.outcome || (project !== undefined && record.request.agent.project !== project)) continue;
      if (record.progress.deliveredAt === undefined && record.outcome.status !== "expired") continue;
      this.store.remove(id);
      requests.forget(id);
      this.forget(id);
    }
  }

  private async all(): Promise<HistoryItem[]> {
    const unread = this.store.ids().filter((id) => !this.items.has(id));
    for (const [index, id] of unread.entries()) {
      if (index % READS_PER_TURN === 0) await breathe();
      this.items.set(id, itemOf(this.store.read(id)));
    }
    return [...this.items.values()].filter((item) => item !== undefined).sort((a, b) => b.at - a.at);
  }
}
