import type { ChoiceSpec } from "../../protocol/kinds/choice.ts";
import { type Spec, titleOf } from "../../protocol/kinds/index.ts";
import { checkPicks, choicePicker, type Picks } from "../../protocol/picks.ts";
import type { Result } from "../../protocol/results.ts";
import type { Asking } from "../ask.ts";
import { localResult } from "../local-result.ts";
import { askForm } from "./form.ts";
import { withKeyboard } from "./keyboard.ts";
import { Cancelled, promptPicks, showFault, showText, type Terminal } from "./prompts.ts";

async function askChoice(terminal: Terminal, spec: ChoiceSpec): Promise<Result> {
  const picker = choicePicker(spec);
  showText(terminal, spec.description);
  for (let picks: Picks = { indices: spec.initial ?? [] }; ; ) {
    picks = await promptPicks(terminal, { question: titleOf(spec), picker, initial: picks });
    const fault = checkPicks(picker, picks);
    if (!fault) return localResult(spec, "answered", picks);
    showFault(terminal, fault);
  }
}

let previous: Promise<unknown> = Promise.resolve();

async function askNow(spec: Spec, { signal, check }: Asking): Promise<Result> {
  signal?.throwIfAborted();
  const result = await withKeyboard(async ({ input, abandoned }) => {
    const ended = signal ? AbortSignal.any([signal, abandoned]) : abandoned;
    const terminal = { input, output: process.stderr, signal: ended };
    try {
      return await (spec.kind === "form" ? askForm(terminal, spec, check) : askChoice(terminal, spec as ChoiceSpec));
    } catch (error) {
      if (!(error instanceof Cancelled)) throw error;
      return localResult(spec, abandoned.aborted ? "withdrawn" : "skipped");
    }
  });
  signal?.throwIfAborted();
  return result;
}

/** Asks a choice or a form on stderr. Escape skips it. Questions that are asked together take turns. */
export function askInTerminal(spec: Spec, asking: Asking): Promise<Result> {
  const result = previous.then(() => askNow(spec, asking));
  previous = result.catch(() => {});
  return result;
}
