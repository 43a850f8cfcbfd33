// Models often name a file with a line of their own making, in place of a header.

import type { FileState } from "./model.ts";
import { isBullet } from "./prose.ts";

export interface Heading {
  path: string;
  state: FileState;
}

const LONGEST_HEADING = 500;
/** What may stand between a heading and its first hunk. */
const FILLER = /^(```\w*|={3,}|)$/;
const MOST_FILLER = 3;

/** Such as `File: a.ts` or `*** Add File: a.ts`. */
const LABELLED = /^(?:(\w+) )?(?:file|path|filename|index): (.+)$/i;
const STATES: Record<string, FileState> = { add: "added", new: "added", delete: "deleted", deleted: "deleted" };
const LONE_MARKER = /^(?:\+\+\+|---) (?:[ab]\/)?([^\t]+)/;
/** Such as `Then in src/a.ts:`. The capital tells it from code like `if self.done:`. */
const ENDS_SENTENCE = /^[A-Z].* (\S+):$/;
const PATH = /^[\p{L}\p{N}_.@~/\\[\]()$+-]+$/u;
const FOLDER_OR_EXTENSION = /\w[/\\][\w.]|\.[a-z][a-z\d]{0,5}$/;

const isPath = (word: string) => PATH.test(word) && FOLDER_OR_EXTENSION.test(word);

/** Without the marks of a heading, a comment, bold or code, and without a remark in brackets. */
function undecorated(line: string): string {
  return line
    .replace(/\*\*+|`/g, "")
    .replace(/^(#+|\/\/|=+|\d+\.) | =+$| \([\w ]+\)(?=:?$)/g, "")
    .trim();
}

function nextAfterFiller(lines: string[], index: number): string {
  return lines.slice(index + 1, index + 2 + MOST_FILLER).find((line) => !FILLER.test(line)) ?? "";
}

/** A `+++` or `---` line with no partner. */
function markerHeading(lines: string[], index: number): Heading | undefined {
  const [before = "", line = "", next = ""] = [lines[index - 1], lines[index], lines[index + 1]];
  const path = LONE_MARKER.exec(line)?.[1]?.trimEnd();
  if (!path || before.startsWith("--- ") || next.startsWith("+++ ")) return undefined;
  const hasPrefix = /^(\+\+\+ b|--- a)\//.test(line);
  if (!(hasPrefix || isPath(path)) || !/^(@@|[-+ ])/.test(next)) return undefined;
  return { path, state: next.startsWith("@@ -0,0 ") ? "added" : "modified" };
}

/** The file that the line names, if that file's changes follow it. */
export function headingAt(lines: string[], index: number): Heading | undefined {
  const line = lines[index] ?? "";
  if (line === "" || line.length > LONGEST_HEADING) return undefined;
  if (/^[-+ \\@]/.test(line)) return markerHeading(lines, index);
  const text = undecorated(line);
  const next = nextAfterFiller(lines, index);
  const [, verb = "", labelled] = LABELLED.exec(text) ?? [];
  if (labelled) {
    const state = Object.hasOwn(STATES, verb.toLowerCase()) ? STATES[verb.toLowerCase()] : undefined;
    const hasChanges = /^(@@|[-+](?!--|\+\+))/.test(next) && !isBullet(next);
    const isDeletion = line.startsWith("*** Delete File: ");
    return hasChanges || isDeletion ? { path: labelled, state: state ?? "modified" } : undefined;
  }
  const path = ENDS_SENTENCE.exec(text)?.[1] ?? text.replace(/:$/, "");
  return isPath(path) && next.startsWith("@@") ? { path, state: "modified" } : undefined;
}
