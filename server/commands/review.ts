import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { approvalRequest } from "../client/arguments/approval.ts";
import { reviewText } from "../client/review-text.ts";
import { askFromScript } from "../library/ask.ts";
import { InputError } from "../protocol/errors.ts";
import type { Result } from "../protocol/results.ts";
import { EXIT } from "./exit-codes.ts";
import { untilStopped } from "./until-stopped.ts";

const FLAGS = { staged: { type: "boolean" }, json: { type: "boolean" } } as const;

const fromShell: typeof approvalRequest = {
  ...approvalRequest,
  submission(input) {
    const submission = approvalRequest.submission(input);
    return { ...submission, previewFrom: { ...submission.previewFrom, anywhere: true } };
  },
};

/** A name that is no file is taken for a revision, unless it plainly is a mistyped file. */
function isFile(name: string): boolean {
  return existsSync(name) || (/^\.{0,2}\/|\.[a-z]{1,8}$/i.test(name) && !/[^./]\.\.|^\.\.[^/]/.test(name));
}

function requestFor(name: string | undefined, staged = false) {
  if (staged) return { title: "Review the staged changes", preview: { git: "staged" } };
  if (name === undefined) return { title: "Review the working tree", preview: { git: "working" } };
  return { title: `Review ${name}`, preview: isFile(name) ? { path: name } : { git: name } };
}

function markdownOf(result: Result): string {
  const refusal = result.changes_requested ? "Changes requested" : "Rejected";
  const changed = result.changed_since_shown && "The source has changed since it was shown.";
  return [`# ${result.status === "approved" ? "Approved" : refusal}`, changed, reviewText(result)]
    .filter(Boolean)
    .join("\n\n");
}

export async function run(args: string[]): Promise<number> {
  const { values: flags, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  if (positionals.length + Number(flags.staged ?? false) > 1)
    throw new InputError("review takes one of a file, --staged or a range, as in: popask review main..HEAD");

  return untilStopped("review", undefined, async (signal) => {
    const request = { ...requestFor(positionals[0], flags.staged), kind: "Review" };
    const result = await askFromScript(fromShell, request, signal, "popask review");
    const isDecided = result.status === "approved" || result.status === "rejected";
    if (flags.json || isDecided) console.log(flags.json ? JSON.stringify(result) : markdownOf(result));
    if (isDecided) return result.status === "approved" ? EXIT.ok : EXIT.skipped;
    console.error(result.status === "withdrawn" ? "The window was closed without an answer." : "The review expired.");
    return result.status === "withdrawn" ? EXIT.closed : EXIT.failure;
  });
}
