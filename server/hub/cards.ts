import { canCorrect } from "../protocol/corrections.ts";
import { answerTextOf, kindOf, markdownOf, titleOf } from "../protocol/kinds/index.ts";
import type { Card, CardContent, PageParams, Rendered, Round } from "../protocol/page-calls.ts";
import type { Explanation, RequestRecord, StoredRequest } from "../protocol/records.ts";
import type { RequestRepository } from "../requests/request-repository.ts";
import type { Needs } from "../requests/services.ts";
import { mockupAddresses } from "./mockups.ts";
import { render } from "./rendering.ts";

const ROUNDS_SHOWN = 10;

function earlierRecords(requests: RequestRepository, record: RequestRecord): RequestRecord[] {
  const records: RequestRecord[] = [];
  let { follows } = record.request;
  const most = kindOf(record.request.spec).authorises ? 1 : ROUNDS_SHOWN;
  for (let steps = 0; follows !== undefined && steps < most; steps++) {
    const earlier = requests.find(follows);
    if (earlier) records.unshift(earlier);
    follows = earlier?.request.follows;
  }
  return records;
}

function htmlOf({ spec, images }: StoredRequest): Promise<Rendered> {
  const takesNotes = spec.kind === "approval" || spec.kind === "feedback";
  return render(markdownOf(spec), { images, lines: takesNotes, unfolded: kindOf(spec).authorises });
}

async function roundOf(record: RequestRecord): Promise<Round> {
  const { id, spec } = record.request;
  const html = await htmlOf(record.request);
  // An earlier round's files can be megabytes, and the page does not draw them.
  const shown = spec.kind === "approval" ? { ...spec, snapshot: undefined } : spec;
  return { id, spec: shown, title: titleOf(spec), html, outcome: record.outcome, answerText: answerTextOf(record) };
}

async function contentOf(requests: RequestRepository, record: RequestRecord): Promise<CardContent> {
  const earlier: Round[] = [];
  for (const each of earlierRecords(requests, record)) earlier.push(await roundOf(each));
  const { request } = record;
  return {
    spec: request.spec,
    html: await htmlOf(request),
    mockups: mockupAddresses(request),
    earlier,
    round: request.round,
  };
}

async function threadHtmlOf(request: StoredRequest, thread: Explanation[]): Promise<Rendered> {
  const rendered: Rendered = [];
  for (const { text, images } of thread) {
    const options = { images: { ...request.images, ...images }, unfolded: kindOf(request.spec).authorises };
    if (text !== undefined) rendered.push(...(await render([text], options)));
  }
  return rendered;
}

/** All that the page needs to draw a request. */
export async function cardOf(
  { requests, views, store }: Needs<"requests" | "views" | "store">,
  { id, withContent }: PageParams<"card">,
): Promise<Card | null> {
  const record = requests.find(id);
  if (!record) return null;
  const content = withContent ? await contentOf(requests, record) : undefined;
  // Taken together, so that the summary's revision is that of this thread and this outcome.
  const [summary, { outcome }, { thread, report }] = [views.summary(record), record, record.progress];
  const answerText = answerTextOf(record);
  const corrections = canCorrect(record)
    ? (record.progress.corrections ?? [])
        .map((each) => ({ outcome: each, answerText: answerTextOf({ ...record, outcome: each }) }))
        .toReversed()
    : undefined;
  const threadHtml = await threadHtmlOf(record.request, thread);
  const draft = withContent ? store.readDraft(id) : undefined;
  return { summary, content, draft, thread, threadHtml, outcome, answerText, report, corrections };
}
