import { statSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { approvalRequest } from "../asker/arguments/approval.ts";
import { locate, NoRepositoryError } from "../asker/preview/git-changes.ts";
import { NoRevisionError } from "../asker/preview/revisions.ts";
import { projectPath } from "../asker/project.ts";
import { reviewText } from "../asker/review-text.ts";
import { readOwnFile, removePath, saveInHome } from "../home/disk.ts";
import { homeFolder } from "../home/paths.ts";
import { askFromScript } from "../library/ask.ts";
import { idSchema } from "../protocol/asker-calls.ts";
import { digest } from "../protocol/digest.ts";
import { InputError, messageOf } from "../protocol/errors.ts";
import { decidedByPerson } from "../protocol/records.ts";
import type { Result } from "../protocol/results.ts";
import { EXIT } from "./exit-codes.ts";
import { untilStopped } from "./until-stopped.ts";

const FLAGS = { staged: { type: "boolean" }, json: { type: "boolean" } } as const;

function fromShell(sameTitle?: string): typeof approvalRequest {
  return {
    ...approvalRequest,
    submission(input) {
      const submission = approvalRequest.submission(input);
      return { ...submission, sameTitle, previewFrom: { ...submission.previewFrom, anywhere: true } };
    },
  };
}

const isFile = (name: string) => statSync(name, { throwIfNoEntry: false })?.isFile();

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

/** The file that holds the id of this subject's last review, for as long as that asks for changes. */
async function lastRoundFile({ path, git }: { path?: string; git?: string }): Promise<string> {
  const changes = git === "staged" ? "working" : git;
  const subject = path === undefined ? [await locate({ directory: projectPath(".") }), changes] : projectPath(path);
  return join(homeFolder(), "reviews", digest(subject));
}

async function review(request: ReturnType<typeof requestFor>, signal: AbortSignal): Promise<Result> {
  const file = await lastRoundFile(request.preview);
  const lastId = idSchema.safeParse(readOwnFile(file)?.toString()).data;
  const result = await askFromScript(fromShell(lastId), { ...request, kind: "Review" }, signal, "popask review");
  try {
    if (result.changes_requested) saveInHome(homeFolder(), file, result.id ?? "");
    else if (decidedByPerson(result.status ?? "pending")) removePath(file);
  } catch (error) {
    // The person's notes must still be printed.
    console.error(`The next review will not be compared with this one. ${messageOf(error)}`);
  }
  return result;
}

function exitCodeOf({ status, changed_since_shown, source_unchecked }: Result): number {
  if (status === "approved" && !changed_since_shown && !source_unchecked) return EXIT.ok;
  if (status === "approved") {
    const why = changed_since_shown ? "is no longer what is there" : "could not be read again";
    console.error(`What you approved ${why}. Run the review again.`);
  }
  if (status === "approved" || status === "rejected") return EXIT.skipped;
  console.error(status === "withdrawn" ? "The window was closed without an answer." : "The review expired.");
  return status === "withdrawn" ? EXIT.closed : EXIT.failure;
}

export async function run(args: string[]): Promise<number> {
  const { values: flags, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  if (positionals.length + Number(flags.staged ?? false) > 1)
    throw new InputError("review takes one of a file, --staged or a range, as in: popask review main..HEAD");

  const [name] = positionals;
  return untilStopped("review", undefined, async (signal) => {
    const result = await review(requestFor(name, flags.staged), signal).catch((error) => {
      const isUnknown = name !== undefined && (error instanceof NoRevisionError || error instanceof NoRepositoryError);
      throw isUnknown ? new InputError(`The file ${name} does not exist, and ${error.message}`) : error;
    });
    if (flags.json) console.log(JSON.stringify(result));
    else if (decidedByPerson(result.status ?? "pending")) console.log(markdownOf(result));
    return exitCodeOf(result);
  });
}
