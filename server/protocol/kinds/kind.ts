import * as z from "zod";
import type { ExplainTarget, Explanation, Outcome, Settled } from "../outcome.ts";
import type { Option } from "../picks.ts";

/** All that the lifecycle knows about a kind of request. */
export interface Kind<S, A, F> {
  /** The rules for a new request. A new default changes every fingerprint, so give later fields none. */
  spec: z.ZodType<S>;
  /** The least that a stored request must hold to be drawn and answered. It is never tightened. */
  storedShape: z.ZodType;
  title(spec: S): string;
  /** The part of a request that is the same when it is asked again. Without this, all of it. */
  identity?(spec: S): S;
  /** Every text of the request that is Markdown. */
  markdown(spec: S): (string | undefined)[];
  /** Checks what the page sent, and throws an `InputError` unless the person could have said it. */
  decide(spec: S, answer: unknown, context: { now: number; hasAttachments: boolean }): { status: Settled; answer?: A };
  /** The kind's own fields of a tool result. */
  fields(request: { id: string; spec: S }, outcome?: Outcome<A>, explaining?: Explanation): F & { note?: string };
  /** The person's answer in a line, for the page and its history. */
  answerText(spec: S, answer: A): string;
  /** The option that an Explain names. Kinds without options leave this out. */
  option?(spec: S, target: ExplainTarget): Option | undefined;
  /** Whether a new ask takes the place of its agent's open request, and if so whether the explanations still apply. */
  replaces?(spec: S, earlier: S, explained: boolean): { keepThread: boolean } | undefined;
  /** A draft's `value` as the replacing request needs it. Without this it moves over unchanged. */
  moveDraft?(value: unknown, from: S, to: S): unknown;
  /** Set for kinds whose requests are rounds of one exchange: whether another round is to come. */
  continues?(outcome: Outcome<A>): boolean;
  /** A decision holds for this exact content and this agent alone, and may be reported on. */
  authorises?: boolean;
}

export const skipSchema = z.object({ skip: z.literal(true) });

export function optionMarkdown(options: Option[] = []): (string | undefined)[] {
  return options.flatMap((option) => [option.description, option.preview]);
}

export function explainFields({ about, comment }: Explanation) {
  const request = `The person has not decided, and asks you to explain the option "${about?.label}".`;
  return {
    explainOption: about?.label,
    index: about?.index,
    explainMessage: comment ? `${request} They wrote: ${comment}` : request,
  };
}
