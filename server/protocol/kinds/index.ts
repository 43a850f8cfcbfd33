import * as z from "zod";
import type { Outcome } from "../outcome.ts";
import { parse } from "../parse.ts";
import { reasonText } from "../reasons.ts";
import { shortened } from "../shortened.ts";
import { approval } from "./approval.ts";
import { choice } from "./choice.ts";
import { feedback } from "./feedback.ts";
import { form } from "./form.ts";
import type { Kind } from "./kind.ts";

const kinds = { choice, form, approval, feedback };

export type KindName = keyof typeof kinds;
export type Spec = z.infer<(typeof kinds)[KindName]["spec"]>;

export type KindFields = ReturnType<(typeof kinds)[KindName]["fields"]>;

export function kindOf(spec: Pick<Spec, "kind">): Kind<Spec, unknown, KindFields> {
  return kinds[spec.kind] as Kind<Spec, unknown, KindFields>;
}

export function isKindName(name: string): name is KindName {
  return Object.hasOwn(kinds, name);
}

const named = z.object({ kind: z.enum(Object.keys(kinds) as KindName[]) });

export function parseSpec(value: unknown): Spec {
  return parse(kindOf(parse(named, value)).spec, value);
}

export function titleOf(spec: Spec): string {
  return kindOf(spec).title(spec);
}

const LONGEST_TITLE = 1000;

/** For lists, where hundreds of whole titles could outgrow what a host takes. */
export function shortTitleOf(spec: Spec): string {
  return shortened(titleOf(spec), LONGEST_TITLE);
}

export function markdownOf(spec: Spec): string[] {
  return kindOf(spec)
    .markdown(spec)
    .filter((text) => text !== undefined);
}

/** A draft as it stands on the request that replaces its own. */
export function moveDraft<Draft extends { value?: unknown }>(draft: Draft, from: Spec, to: Spec): Draft {
  const { moveDraft: moveValue = (value: unknown) => value } = kindOf(to);
  // A form's fields may have changed places, so the times of their edits stay behind.
  return { ...draft, edited: undefined, value: moveValue(draft.value, from, to) };
}

export function answerTextOf({ request, outcome }: { request: { spec: Spec }; outcome?: Outcome }): string {
  return outcome?.answer === undefined
    ? reasonText(outcome ?? {})
    : kindOf(request.spec).answerText(request.spec, outcome.answer);
}
