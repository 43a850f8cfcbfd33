import * as clack from "@clack/prompts";
import type { Question } from "../../protocol/form/question.ts";
import { OTHER } from "../../protocol/pick-draft.ts";
import { isRecommended, ownOtherIndex, type Picker, type Picks, shownLabel } from "../../protocol/picks.ts";

/** The streams and the signal that every prompt takes. */
export type Terminal = Required<Pick<clack.CommonOptions, "input" | "output" | "signal">>;

/** The person pressed Escape or Ctrl+C, or the signal was aborted. */
export class Cancelled extends Error {}

const FILTER_ABOVE = 8;
const LONGEST_HINT = 100;
const NO_ANSWER = -2;

/** A control character could redraw the screen, so each is shown as a mark. */
const printable = (text: string) =>
  text.replace(/\r\n/g, "\n").replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");

/** Each prompt gets a signal of its own, because clack would close a finished prompt again on a later abort. */
async function run<T>({ signal, ...streams }: Terminal, prompt: (options: Terminal) => Promise<T>) {
  if (signal.aborted) throw new Cancelled();
  const own = new AbortController();
  const stop = () => own.abort();
  signal.addEventListener("abort", stop);
  try {
    const value = await prompt({ ...streams, signal: own.signal });
    if (clack.isCancel(value)) throw new Cancelled();
    return value as Exclude<T, symbol>;
  } finally {
    signal.removeEventListener("abort", stop);
  }
}

type TextQuestion = Pick<Question, "question" | "type" | "placeholder">;

export async function promptText(terminal: Terminal, asked: TextQuestion, initial = ""): Promise<string> {
  const message = printable(asked.question);
  const placeholder = printable(asked.placeholder ?? (asked.type === "date" ? "e.g. next Friday" : ""));
  const initialValue = printable(initial);
  const text = await run(terminal, (own) => {
    if (asked.type === "secret") return clack.password({ ...own, message });
    if (!initialValue.includes("\n")) return clack.text({ ...own, message, placeholder, initialValue });
    // A prompt of one line would keep only the last.
    return clack.multiline({ ...own, message: `${message} (Enter twice at the end sends)`, placeholder, initialValue });
  });
  return text ?? "";
}

function rowsOf(picker: Picker) {
  const ownOther = ownOtherIndex(picker);
  const rows = picker.options.flatMap((option, value) => {
    if (value === ownOther || picker.hidden?.includes(value)) return [];
    const about = option.description?.trim().split("\n")[0]?.slice(0, LONGEST_HINT);
    const label = `${shownLabel(option)}${isRecommended(option) ? " (recommended)" : ""}`;
    return { value, label: printable(label), hint: about && printable(about) };
  });
  return picker.otherLabel === undefined ? rows : [...rows, { value: OTHER, label: printable(picker.otherLabel) }];
}

/** Clack's own filter would also match a row's number. */
const filter = (search: string, { label = "" }) => label.toLowerCase().includes(search.toLowerCase());

interface ListPrompt {
  question: string;
  picker: Picker;
  initial?: Picks;
  /** The label of a row that leaves a single choice blank. */
  blankRow?: string;
  startsBlank?: boolean;
}

async function promptRows(terminal: Terminal, prompt: ListPrompt): Promise<number[]> {
  const { question, picker, initial, blankRow, startsBlank } = prompt;
  const blank = blankRow && !picker.multiple ? [{ value: NO_ANSWER, label: printable(blankRow) }] : [];
  const options = [...rowsOf(picker), ...blank];
  const picked = [...(initial?.indices ?? []), ...(initial?.other === undefined ? [] : [OTHER])];
  const initialValues = picked.filter((value) => options.some((option) => option.value === value));
  const shared = { message: printable(question), options, filter };
  const isLong = options.length > FILTER_ABOVE;
  if (picker.multiple) {
    const tick = isLong ? clack.autocompleteMultiselect : clack.multiselect;
    return run(terminal, (own) => tick({ ...own, ...shared, initialValues, required: false }));
  }
  const pick = isLong ? clack.autocomplete : clack.select;
  const initialValue = initialValues[0] ?? (startsBlank ? NO_ANSWER : undefined);
  return [(await run(terminal, (own) => pick({ ...own, ...shared, initialValue }))) ?? NO_ANSWER];
}

export async function promptPicks(terminal: Terminal, prompt: ListPrompt): Promise<Picks> {
  const rows = await promptRows(terminal, prompt);
  const indices = rows.filter((row) => row >= 0);
  if (!rows.includes(OTHER)) return { indices };
  const other = await promptText(terminal, { question: "Your answer", type: "text" }, prompt.initial?.other);
  return { indices, other };
}

/** Gives the place of the label that was picked. */
export function promptOne(terminal: Terminal, message: string, labels: string[], initialValue = 0): Promise<number> {
  const options = labels.map((label, value) => ({ value, label: printable(label) }));
  return run(terminal, (own) => clack.select({ ...own, message, options, initialValue }));
}

/** With no initial answer it starts on No, so that a hurried Enter agrees to nothing. */
export function promptYesNo(terminal: Terminal, question: string, { options }: Picker, initialValue = false) {
  const [active, inactive] = options.map((option) => printable(shownLabel(option)));
  return run(terminal, (own) =>
    clack.confirm({ ...own, message: printable(question), active, inactive, initialValue }),
  );
}

export function showText({ output }: Terminal, text: string | undefined): void {
  if (text?.trim()) clack.log.message(printable(text.trim()), { output });
}

export function showFault({ output }: Terminal, fault: string): void {
  clack.log.error(printable(fault), { output });
}
