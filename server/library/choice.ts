import { multipleChoice, singleChoice } from "../asker/arguments/choice.ts";
import { readArguments } from "../asker/arguments/read.ts";
import { field } from "../asker/arguments/repair.ts";
import { InputError } from "../protocol/errors.ts";
import { optionValue, readValue } from "../protocol/form/plain-values.ts";
import type { Question } from "../protocol/form/question.ts";
import type { ChoiceSpec } from "../protocol/kinds/choice.ts";
import { parseSpec } from "../protocol/kinds/index.ts";
import { checkPicks, choicePicker, type Option, type Picks } from "../protocol/picks.ts";
import type { Result } from "../protocol/results.ts";
import { type Answering, ask } from "./ask.ts";
import { localResult } from "./local-result.ts";
import { withValues } from "./option-values.ts";
import { refuseValidator } from "./validators.ts";

function readPicks(spec: ChoiceSpec, options: Option[], sent: unknown, source: "given" | "initial"): Picks {
  const type = spec.multiple ? "multi_choice" : "choice";
  const question: Question = { id: "", question: "", required: true, type, options };
  const isGiven = source === "given";
  const { value, fault } = readValue(question, sent, { today: "", acceptsOther: isGiven && spec.allow_other });
  if (fault !== undefined) throw new InputError(`${source}: ${fault}.`);
  const outOfBounds = isGiven && checkPicks(choicePicker(spec), value as Picks);
  if (outOfBounds) throw new InputError(`${source}: ${outOfBounds}`);
  return value as Picks;
}

function pickedValues({ indices, index, selections, selection, other }: Result, options: Option[]) {
  const picked = (indices ?? [index ?? -1]).flatMap((place) => (options[place] ? optionValue(options[place]) : []));
  return other ? [...picked, selections?.at(-1) ?? selection] : picked;
}

/** Asks for one pick or several. The result gains the options' own values. */
export async function askChoice(sent: unknown, multiple: boolean, { given, useInitial, ...asking }: Answering) {
  asking.signal?.throwIfAborted();
  refuseValidator(sent);
  const rules = multiple ? multipleChoice : singleChoice;
  const { input, who } = readArguments(rules, sent);
  const options = withValues(input.options, Object(sent).options);
  const spec = parseSpec(rules.submission(input).spec) as ChoiceSpec;
  const { initial } = Object(sent);
  if (initial !== undefined && initial !== null) spec.initial = readPicks(spec, options, initial, "initial").indices;
  const blank = multiple && field(Object(sent), "min_selections") === 0 ? [] : undefined;
  const answer = given ?? (useInitial ? (spec.initial?.length ? initial : blank) : undefined);
  const result =
    answer === undefined
      ? await ask({ spec }, { ...asking, project: who.project_directory })
      : localResult(spec, "answered", readPicks(spec, options, answer, "given"));
  if (result.status !== "answered") return result;
  const values = pickedValues(result, options);
  return multiple ? { ...result, values } : { ...result, value: values[0] };
}
