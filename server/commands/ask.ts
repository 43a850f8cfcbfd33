import { buffer } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { multipleChoice, singleChoice } from "../client/arguments/choice.ts";
import { asBoolean, type Fields, field, isFields } from "../client/arguments/repair.ts";
import { parseJsonBytes, readJsonFile } from "../home/json-file.ts";
import { askFromScript } from "../library/ask.ts";
import { InputError } from "../protocol/errors.ts";
import type { Result } from "../protocol/results.ts";
import { EXIT } from "./exit-codes.ts";

const FLAGS = {
  title: { type: "string" },
  file: { type: "string" },
  multiple: { type: "boolean" },
  other: { type: "boolean" },
  json: { type: "boolean" },
} as const;

async function readQuestion(file: string): Promise<Fields> {
  const name = file === "-" ? "stdin" : file;
  const value = file === "-" ? parseJsonBytes(await buffer(process.stdin), name) : readJsonFile(file);
  if (!isFields(value))
    throw new InputError(`${name} must hold a JSON object, such as {"title": "Which?", "options": ["A", "B"]}.`);
  return value;
}

/** Only the answer goes to stdout. */
function print(result: Result, json = false): void {
  const picks = [result.selections ?? result.selection ?? []].flat();
  for (const line of json ? [JSON.stringify(result)] : picks) process.stdout.write(`${line}\n`);
  if (json) return;
  if (result.comments) console.error(`Comments: ${result.comments}`);
  for (const path of result.attachments ?? []) console.error(`Attached: ${path}`);
}

export async function run(args: string[]): Promise<number> {
  const { values: flags, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  if ((flags.file === undefined) === (positionals.length === 0)) {
    throw new InputError("ask takes either options or --file, as in: popask ask --title 'Which runner?' Vitest Jest");
  }
  const question =
    flags.file === undefined ? { options: positionals.map((label) => ({ label })) } : await readQuestion(flags.file);
  const multiple =
    flags.multiple ||
    asBoolean(field(question, "multiple", "multi_select")) === true ||
    field(question, "min_selections", "max_selections") !== undefined;
  const sent = { ...question, ...(flags.title && { title: flags.title }), ...(flags.other && { allow_other: true }) };

  const interruption = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => interruption.abort());
  try {
    const result = await askFromScript(multiple ? multipleChoice : singleChoice, sent, interruption.signal, "A script");
    print(result, flags.json);
    if (result.status === "answered") return EXIT.ok;
    if (result.status === "skipped") {
      console.error("Skipped.");
      return EXIT.skipped;
    }
    console.error(result.status === "withdrawn" ? "The window was closed without an answer." : "The question expired.");
    return result.status === "withdrawn" ? EXIT.closed : EXIT.failure;
  } catch (error) {
    if (!interruption.signal.aborted) throw error;
    console.error("Interrupted. The question was withdrawn.");
    return EXIT.interrupted;
  }
}
