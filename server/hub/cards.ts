import { renderMarkdown } from "../markdown/render.ts";
import { answerTextOf, markdownOf, titleOf } from "../protocol/kinds/index.ts";
import type { Card, CardContent, PageParams, Round } from "../protocol/page-calls.ts";
import type { RequestRecord } from "../protocol/records.ts";
import type { PageViews } from "../requests/page-views.ts";
import type { RequestRepository } from "../requests/request-repository.ts";
import type { Store } from "../requests/store.ts";

const ROUNDS_SHOWN = 10;

interface Needs {
  requests: RequestRepository;
  views: PageViews;
  store: Pick<Store, "readDraft">;
}

function earlierRecords(requests: RequestRepository, record: RequestRecord): RequestRecord[] {
  const records: RequestRecord[] = [];
  let { follows } = record.request;
  for (let steps = 0; follows !== undefined && steps < ROUNDS_SHOWN; steps++) {
    const earlier = requests.find(follows);
    if (earlier) records.unshift(earlier);
    follows = earlier?.request.follows;
  }
  return records;
}

function roundOf(record: RequestRecord): Round {
  const { id, spec } = record.request;
  return { id, spec, title: titleOf(spec), outcome: record.outcome, answerText: answerTextOf(record) };
}

async function contentOf(requests: RequestRepository, record: RequestRecord): Promise<CardContent> {
  const earlier = earlierRecords(requests, record);
  const rounds = [...earlier, record].map(({ request }) => request);
  const images = Object.assign({}, ...rounds.map((request) => request.images));
  const html = await renderMarkdown(
    rounds.flatMap(({ spec }) => markdownOf(spec)),
    images,
  );
  return { spec: record.request.spec, html, earlier: earlier.map(roundOf) };
}

/** All that the page needs to draw a request. */
export async function cardOf(
  { requests, views, store }: Needs,
  { id, withContent }: PageParams<"card">,
): Promise<Card | null> {
  const record = requests.find(id);
  if (!record) return null;
  const content = withContent ? await contentOf(requests, record) : undefined;
  // Taken together, so that the summary's revision is that of this thread and this outcome.
  const [summary, { outcome }, { thread, report }] = [views.summary(record), record, record.progress];
  const answerText = answerTextOf(record);
  const threadHtml = await renderMarkdown(
    thread.flatMap(({ text }) => text ?? []),
    record.request.images,
  );
  const draft = withContent ? store.readDraft(id) : undefined;
  return { summary, content, draft, thread, threadHtml, outcome, answerText, report };
}
