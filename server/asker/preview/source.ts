import { createHash } from "node:crypto";
import { InputError } from "../../protocol/errors.ts";
import type { ApprovalSpec, PreviewSource } from "../../protocol/kinds/approval.ts";
import { jsonBytes, limits, MINUTE, SECOND } from "../../protocol/limits.ts";
import { joinNotes, type Result } from "../../protocol/results.ts";
import type { EarlierSnapshot } from "../../protocol/snapshot.ts";
import { projectPath } from "../project.ts";
import { boundaryFor } from "./boundary.ts";
import { readTextFile } from "./file.ts";
import { type Place, readChanges, readDiff } from "./git-changes.ts";
import { GitError } from "./run-git.ts";

type Format = ApprovalSpec["preview"]["format"];

/** A decision waits no longer than this for its source to be read again, since a tool call or a hook is held up. */
const CHECK_WITHIN = 2 * SECOND;

const CHANGED_NOTE =
  "The source has changed since it was shown. The decision and its line numbers are for what was shown, not for what is there now.";
const UNCHECKED_NOTE =
  "The source could not be read again just now, so popask cannot say whether it has changed since it was shown.";

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

function formatOf(path: string): Format {
  if (/\.(md|markdown|mdx)$/i.test(path)) return "markdown";
  return /\.(diff|patch)$/i.test(path) ? "diff" : "text";
}

/** The place, confined to the worktree that it is in. */
async function confined(place: Place): Promise<Place> {
  const { path = ".", directory, boundary } = place;
  if (boundary === undefined) return place;
  // On Windows, so much as looking at \\host\share would reach out to that host.
  const target = /^([\\/]{2}|file:\/\/[^/])/.test(path) ? directory : projectPath(path, directory);
  return { ...place, boundary: await boundaryFor(target, boundary) };
}

/** Reads a file or a repository's changes as an approval's preview. The asker does it: the hub takes no paths. */
export async function withPreview(
  spec: ApprovalSpec,
  named: Place,
  { format: wanted, earlier }: { format?: Format; earlier?: EarlierSnapshot } = {},
): Promise<ApprovalSpec> {
  const place = await confined(named);
  const { path, directory, boundary } = place;
  const { body, snapshot } =
    path === undefined
      ? await readChanges(place, earlier)
      : { body: readTextFile(path, directory, boundary), snapshot: undefined };
  const format = path === undefined ? "diff" : (wanted ?? formatOf(path));
  if ((format !== "diff" || spec.editable) && jsonBytes(body) > limits.textBytes) {
    const what = spec.editable ? "edit" : "review";
    throw new InputError(`${path ?? "The diff"} is too large to ${what}: it is over 1 MB.`);
  }
  return { ...spec, preview: { format, body }, source: { ...place, digest: sha256(body) }, snapshot };
}

/** Whether the source no longer reads as it did when it was shown, or `undefined` if it could not be read in time. */
export async function hasMoved(source: PreviewSource, within = MINUTE): Promise<boolean | undefined> {
  const { path, directory, boundary } = source;
  try {
    const options = { signal: AbortSignal.timeout(within) };
    const text = path === undefined ? await readDiff(source, options) : readTextFile(path, directory, boundary);
    return sha256(text) !== source.digest;
  } catch (error) {
    // A source that would now be refused has changed. A fault of git or of the disk says nothing.
    return error instanceof InputError && !(error instanceof GitError) ? true : undefined;
  }
}

/** Marks a result whose source has changed since the person was shown it. */
export async function compareWithSource(result: Result, source: PreviewSource): Promise<void> {
  // Only `popask review` has no boundary. Its exit code rests on the check, so it waits for it.
  const moved = await hasMoved(source, source.boundary === undefined ? undefined : CHECK_WITHIN);
  if (moved === false) return;
  result[moved ? "changed_since_shown" : "source_unchecked"] = true;
  result.note = joinNotes(result.note, moved ? CHANGED_NOTE : UNCHECKED_NOTE);
}
