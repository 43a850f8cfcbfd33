import type { AskerParams } from "../protocol/asker-calls.ts";
import { InputError } from "../protocol/errors.ts";
import type { Agent, Explanation, RequestRecord } from "../protocol/records.ts";
import { speaksFor } from "./ownership.ts";
import type { RequestRepository } from "./request-repository.ts";

const isUnanswered = ({ told, closed }: Explanation) => Boolean(told && !closed);

/** The agent has heard an Explain on this request, and has said nothing yet. */
export function owesExplanation({ outcome, progress }: RequestRecord): boolean {
  return !outcome && progress.thread.some(isUnanswered);
}

/** Closes each Explain that the agent has received, and attaches the explanation if it sent one. */
export function continuedThread(before: Explanation[], text?: string, images?: Explanation["images"]): Explanation[] {
  const thread = before.map((each) => (isUnanswered(each) ? { ...each, closed: true } : each));
  const isRepeat = thread.at(-1) === before.at(-1) && before.at(-1)?.text === text;
  if (text === undefined || isRepeat) return thread;
  const index = thread.findLastIndex((each) => each.told);
  const asked = thread[index];
  if (asked && asked.text === undefined) return thread.with(index, { ...asked, text, images });
  return [...thread, { id: `note${thread.length}`, about: asked?.about, told: true, closed: true, text, images }];
}

export function continueThread(
  requests: RequestRepository,
  record: RequestRecord,
  text?: string,
  images?: Explanation["images"],
): void {
  const before = record.progress.thread;
  const thread = continuedThread(before, text, images);
  if (thread.some((each, index) => each !== before[index])) requests.update(record, { thread });
}

/** An agent that blocks again with no explanation is not going to give one. */
export function closeUnexplained(requests: RequestRepository, agent: Agent): void {
  for (const record of requests.ownedBy(agent).filter(owesExplanation)) continueThread(requests, record);
}

/** The request that an explanation with no id is for. */
export function beingExplained(
  requests: RequestRepository,
  { agent, explanation, retry }: AskerParams<"wait">,
): RequestRecord {
  const own = requests.active().filter(({ progress }) => speaksFor(agent, progress.owner));
  // The hub before this one may have stored the explanation just before it died.
  const stored = retry && own.find(({ progress }) => progress.thread.some(({ text }) => text === explanation));
  const [owed, ...others] = own.filter(owesExplanation);
  const subject = stored || (others.length === 0 && owed);
  if (!subject) throw new InputError("id is required with explanation.");
  return subject;
}
