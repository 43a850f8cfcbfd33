import { createHash } from "node:crypto";
import { InputError } from "../../protocol/errors.ts";
import type { ApprovalSpec, PreviewSource } from "../../protocol/kinds/approval.ts";
import { jsonBytes, limits } from "../../protocol/limits.ts";
import { joinNotes, type Result } from "../../protocol/results.ts";
import { checkBoundary } from "./boundary.ts";
import { readTextFile } from "./file.ts";
import { readChanges } from "./git-changes.ts";

type Place = Omit<PreviewSource, "digest">;
type Format = ApprovalSpec["preview"]["format"];

const CHANGED_NOTE =
  "The source has changed since it was shown. The decision and its line numbers are for what was shown, not for what is there now.";

async function readText({ path, git = "", directory, boundary }: Place, findsRenames = true): Promise<string> {
  if (boundary !== undefined) checkBoundary(boundary);
  if (path !== undefined) return readTextFile(path, directory, boundary);
  return readChanges(git, directory, boundary, findsRenames);
}

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

function formatOf(path: string): Format {
  if (/\.(md|markdown|mdx)$/i.test(path)) return "markdown";
  return /\.(diff|patch)$/i.test(path) ? "diff" : "text";
}

/** Reads a file or a repository's changes as an approval's preview. The asker does it: the hub takes no paths. */
export async function withPreview(spec: ApprovalSpec, place: Place, wanted?: Format): Promise<ApprovalSpec> {
  const body = await readText(place);
  const format = place.path === undefined ? "diff" : (wanted ?? formatOf(place.path));
  if ((format !== "diff" || spec.editable) && jsonBytes(body) > limits.textBytes) {
    const what = spec.editable ? "edit" : "review";
    throw new InputError(`${place.path ?? "The diff"} is too large to ${what}: it is over 1 MB.`);
  }
  return { ...spec, preview: { format, body }, source: { ...place, digest: sha256(body) } };
}

/** Marks a result whose source no longer reads as it did when the person was shown it. */
export async function compareWithSource(result: Result, source: PreviewSource): Promise<void> {
  const readsAsShown = async (findsRenames: boolean) =>
    (await readText(source, findsRenames).then(sha256, () => undefined)) === source.digest;
  if (await readsAsShown(true)) return;
  // A moved file is shown as one deleted and one added until it is staged, and as a rename from then on.
  if (source.path === undefined && (await readsAsShown(false))) return;
  result.changed_since_shown = true;
  result.note = joinNotes(result.note, CHANGED_NOTE);
}
