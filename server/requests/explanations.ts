import type { Explanation, RequestRecord } from "../protocol/records.ts";

const isUnanswered = ({ told, closed }: Explanation) => Boolean(told && !closed);

/** The agent has heard an Explain on this request, and has said nothing yet. */
export function owesExplanation({ outcome, progress }: RequestRecord): boolean {
  return !outcome && progress.thread.some(isUnanswered);
}

/** The thread after the agent's next wait, which closes the Explain that it has heard and may bring the explanation. */
export function continuedThread(before: Explanation[], text?: string, images?: Explanation["images"]): Explanation[] {
  const thread = before.map((each) => (isUnanswered(each) ? { ...each, closed: true } : each));
  const isRepeat = thread.at(-1) === before.at(-1) && before.at(-1)?.text === text;
  if (text === undefined || isRepeat) return thread;
  const index = thread.findLastIndex((each) => each.told);
  const asked = thread[index];
  if (asked && asked.text === undefined) return thread.with(index, { ...asked, text, images });
  return [...thread, { id: `note${thread.length}`, about: asked?.about, told: true, closed: true, text, images }];
}
