import { renderMarkdown } from "../markdown/render.ts";
import { answerTextOf, markdownOf, titleOf } from "../protocol/kinds/index.ts";
import type { Card, CardContent, PageParams, Round } from "../protocol/page-calls.ts";
import type { RequestRecord } from "../protocol/records.ts";
import type { Desk } from "../requests/desk.ts";

const ROUNDS_SHOWN = 10;

function earlierRecords(desk: Desk, record: RequestRecord): RequestRecord[] {
  const records: RequestRecord[] = [];
  let { follows } = record.request;
  for (let steps = 0; follows !== undefined && steps < ROUNDS_SHOWN; steps++) {
    const earlier = desk.ledger.find(follows);
    if (earlier) records.unshift(earlier);
    follows = earlier?.request.follows;
  }
  return records;
}

function roundOf(record: RequestRecord): Round {
  const { id, spec } = record.request;
  return { id, spec, title: titleOf(spec), outcome: record.outcome, answerText: answerTextOf(record) };
}

async function contentOf(desk: Desk, record: RequestRecord): Promise<CardContent> {
  const earlier = earlierRecords(desk, record);
  const requests = [...earlier, record].map(({ request }) => request);
  const images = Object.assign({}, ...requests.map((request) => request.images));
  const html = await renderMarkdown(
    requests.flatMap(({ spec }) => markdownOf(spec)),
    images,
  );
  return { spec: record.request.spec, html, earlier: earlier.map(roundOf) };
}

/** All that the page needs to draw a request. */
export async function cardOf(desk: Desk, { id, withContent }: PageParams<"card">): Promise<Card | null> {
  const record = desk.ledger.find(id);
  if (!record) return null;
  const content = withContent ? await contentOf(desk, record) : undefined;
  // Taken together, so that the summary's revision is that of this thread and this outcome.
  const [summary, { outcome }, { thread, report }] = [desk.summary(record), record, record.progress];
  const answerText = answerTextOf(record);
  const threadHtml = await renderMarkdown(
    thread.flatMap(({ text }) => text ?? []),
    record.request.images,
  );
  const draft = withContent ? desk.store.readDraft(id) : undefined;
  return { summary, content, draft, thread, threadHtml, outcome, answerText, report };
}
