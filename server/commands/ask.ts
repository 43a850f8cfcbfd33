import { addAbortSignal } from "node:stream";
import { buffer } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { asksForSeveral } from "../asker/arguments/question-shapes.ts";
import { type Fields, field, isFields } from "../asker/arguments/repair.ts";
import { parseJsonBytes, readJsonFile } from "../home/json-file.ts";
import type { Answering } from "../library/ask.ts";
import { askChoice } from "../library/choice.ts";
import { askOneQuestion, askQuestions } from "../library/form.ts";
import { InputError } from "../protocol/errors.ts";
import type { Result } from "../protocol/results.ts";
import { EXIT } from "./exit-codes.ts";
import { untilStopped } from "./until-stopped.ts";

const FLAGS = {
  title: { type: "string" },
  file: { type: "string" },
  multiple: { type: "boolean" },
  other: { type: "boolean" },
  text: { type: "boolean" },
  confirm: { type: "boolean" },
  form: { type: "string" },
  initial: { type: "string" },
  yes: { type: "boolean" },
  timeout: { type: "string" },
  json: { type: "boolean" },
} as const;

const parse = (args: string[]) => parseArgs({ args, options: FLAGS, allowPositionals: true });

type Flags = ReturnType<typeof parse>["values"];

/** The result, and what stdout gets of it without `--json`. */
interface Answer {
  result: Result & { value?: unknown };
  lines: unknown[];
}

const EXAMPLES = {
  file: '{"title": "Which?", "options": ["A", "B"]}',
  form: '{"questions": [{"id": "name", "question": "Project name"}]}',
};

/** The command has taken over Ctrl+C, so a read that ignored the signal could not be ended. */
function readStdin(signal?: AbortSignal): Promise<Buffer> {
  return buffer(signal ? addAbortSignal(signal, process.stdin) : process.stdin);
}

async function readObject(file: string, example: string, { signal }: Answering): Promise<Fields> {
  const name = file === "-" ? "stdin" : file;
  const value = file === "-" ? parseJsonBytes(await readStdin(signal), name) : readJsonFile(file);
  if (!isFields(value)) throw new InputError(`${name} must hold a JSON object, such as ${example}.`);
  return value;
}

function refuseFlags(flags: Flags, mode: string, names: (keyof Flags)[]): void {
  const stray = names.find((name) => flags[name] !== undefined);
  if (stray) throw new InputError(`--${stray} does not go with ${mode}.`);
}

async function askTyped(flags: Flags, words: string[], asking: Answering): Promise<Answer> {
  const mode = flags.confirm ? "--confirm" : "--text";
  refuseFlags(flags, mode, [flags.confirm ? "text" : "confirm", "form", "file", "multiple", "other"]);
  const [question = flags.title, ...extra] = words;
  if (question === undefined || extra.length > 0)
    throw new InputError(`${mode} takes one question, as in: popask ask ${mode} 'Which name?'`);
  const sent = { question, title: words.length > 0 ? flags.title : undefined, initial: flags.initial };
  const result: Answer["result"] = await askOneQuestion(sent, flags.confirm ? { type: "yes_no" } : {}, asking);
  // A confirmation's answer is its exit code.
  return { result, lines: flags.confirm || result.value === undefined ? [] : [result.value] };
}

async function askForm(flags: Flags, file: string, words: string[], asking: Answering): Promise<Answer> {
  refuseFlags(flags, "--form", ["file", "multiple", "other", "initial"]);
  if (words.length > 0) throw new InputError("--form takes its questions from the file, and no options beside it.");
  const form = await readObject(file, EXAMPLES.form, asking);
  const result = await askQuestions({ ...form, ...(flags.title && { title: flags.title }) }, asking);
  return { result, lines: result.values ? [JSON.stringify(result.values)] : [] };
}

async function askOptions(flags: Flags, labels: string[], asking: Answering): Promise<Answer> {
  if ((flags.file === undefined) === (labels.length === 0)) {
    throw new InputError(
      "ask takes either options or --file, as in: popask ask --title 'Which runner?' Vitest Jest. " +
        "For other questions, use --text, --confirm or --form.",
    );
  }
  const question: Fields =
    flags.file === undefined
      ? { options: labels.map((label) => ({ label })) }
      : await readObject(flags.file, EXAMPLES.file, asking);
  const multiple =
    flags.multiple || asksForSeveral(question) || field(question, "min_selections", "max_selections") !== undefined;
  const sent = { ...question, ...(flags.title && { title: flags.title }), ...(flags.other && { allow_other: true }) };
  const result = await askChoice({ ...sent, initial: flags.initial ?? question.initial }, multiple, asking);
  return { result, lines: [result.selections ?? result.selection ?? []].flat() };
}

function askAsFlagged(flags: Flags, words: string[], asking: Answering): Promise<Answer> {
  if (flags.text || flags.confirm) return askTyped(flags, words, asking);
  return flags.form === undefined ? askOptions(flags, words, asking) : askForm(flags, flags.form, words, asking);
}

/** Only the answer goes to stdout. */
function print({ result, lines }: Answer, json = false): void {
  for (const line of json ? [JSON.stringify(result)] : lines) process.stdout.write(`${line}\n`);
  if (json) return;
  if (result.comments) console.error(`Comments: ${result.comments}`);
  for (const path of result.attachments ?? []) console.error(`Attached: ${path}`);
}

export function run(args: string[]): Promise<number> {
  const { values: flags, positionals } = parse(args);
  return untilStopped("question", flags.timeout, async (signal) => {
    const answer = await askAsFlagged(flags, positionals, { signal, name: "A script", useInitial: flags.yes });
    const { status, value } = answer.result;
    print(answer, flags.json);
    if (status === "answered") return flags.confirm && !value ? EXIT.skipped : EXIT.ok;
    if (status === "skipped") {
      console.error("Skipped.");
      return EXIT.skipped;
    }
    console.error(status === "withdrawn" ? "The question was closed without an answer." : "The question expired.");
    return status === "withdrawn" ? EXIT.closed : EXIT.failure;
  });
}
