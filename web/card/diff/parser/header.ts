import type { DiffSection } from "./model.ts";
import { NO_FILE, nameInMarker, namesInGitLine, unquoted, withoutPrefixes } from "./names.ts";

const GIT_LINE = /^diff --(git|cc|combined) (.+)/s;
const BINARY = /^Binary files (?:(.+ and .+) )?differ$/s;
const UNMERGED = /^\* Unmerged path (.+)/s;
const SUBMODULE = /^Submodule (.+) (?:[0-9a-f]+\.{2,3}[0-9a-f]+(?::| \([a-z ]+\):?)|contains \w+ content)$/s;
const DIFF_COMMAND = /^diff -/;

type Reading = (value: string) => Partial<DiffSection>;

/** Git's extended header lines, and what each says of the file. */
const EXTENDED: [RegExp, Reading][] = [
  [/^old mode (\d+)$/, (oldMode) => ({ oldMode })],
  [/^new mode (\d+)$/, (newMode) => ({ newMode })],
  [/^new file mode (\d+)$/, (newMode) => ({ state: "added", newMode })],
  [/^new file$/, () => ({ state: "added" })],
  [/^deleted file$/, () => ({ state: "deleted" })],
  [/^deleted file mode ([\d,]+)$/, (oldMode) => ({ state: "deleted", oldMode })],
  [/^rename (?:from|old) (.+)/s, (name) => ({ state: "renamed", oldPath: unquoted(name) })],
  [/^copy from (.+)/s, (name) => ({ state: "copied", oldPath: unquoted(name) })],
  [/^(?:rename to|rename new|copy to) (.+)/s, (name) => ({ path: unquoted(name) })],
  [/^mode ([\d,]+\.\.\d+)$/, (modes) => ({ oldMode: modes.split("..")[0], newMode: modes.split("..")[1] })],
  // Models make up the ids, and not always in hexadecimal.
  [/^index \S+ (\d+)$/, (mode) => ({ oldMode: mode, newMode: mode })],
  [/^index \S+$|^(?:dis)?similarity index \d+%$/, () => ({})],
  [/^Left out: (.+)$/, (leftOut) => ({ leftOut })],
  [/^GIT binary patch$|^Binary files (?:.+ )?differ$/s, () => ({ binary: true })],
];

export function newSection(fields: Partial<DiffSection> = {}): DiffSection {
  return { header: [], lines: [], added: 0, removed: 0, ...fields };
}

/** A `---` line with a `+++` line after it. */
export function hasMarkers(lines: string[], index: number): boolean {
  return lines[index]?.startsWith("--- ") === true && lines[index + 1]?.startsWith("+++ ") === true;
}

/** Whether the line starts a file, and could not be a line of a hunk. */
export function startsFile(lines: string[], index: number): boolean {
  const line = lines[index] ?? "";
  if (DIFF_COMMAND.test(line) && hasMarkers(lines, index + 1)) return true;
  return [GIT_LINE, BINARY, UNMERGED, SUBMODULE].some((pattern) => pattern.test(line));
}

export function named(...names: [string, string]): Partial<DiffSection> {
  const [before, after] = withoutPrefixes(...names);
  if (before === NO_FILE) return { state: "added", path: after };
  if (after === NO_FILE) return { state: "deleted", path: before };
  return { path: after, oldPath: before === after ? undefined : before };
}

export function markerNames(lines: string[], index: number): [string, string] {
  return [nameInMarker(lines[index] ?? ""), nameInMarker(lines[index + 1] ?? "")];
}

/** Returns the place of the first line after the header. */
function readGitHeader(file: DiffSection, lines: string[], start: number): number {
  const [, format, names = ""] = GIT_LINE.exec(lines[start] ?? "") ?? [];
  const gitNames = format === "git" ? namesInGitLine(names) : ([unquoted(names), unquoted(names)] as [string, string]);
  Object.assign(file, named(...gitNames));
  let index = start + 1;
  for (; index < lines.length && !file.binary; index++) {
    const written = lines[index] ?? "";
    const line = /^(rename|copy) /.test(written) ? written : written.trimEnd();
    const [pattern, reading] = EXTENDED.find(([each]) => each.test(line)) ?? [];
    if (!pattern || !reading) break;
    Object.assign(file, reading(pattern.exec(line)?.[1] ?? ""));
  }
  // With --combined-all-paths, a merge has a `---` line for each parent.
  while (format !== "git" && lines[index]?.startsWith("--- ") && lines[index + 1]?.startsWith("--- ")) index++;
  if (!hasMarkers(lines, index)) return index;
  const markers = markerNames(lines, index);
  const marked = named(...markers);
  const agrees = marked.path === file.path || markers.every((name, side) => [NO_FILE, gitNames[side]].includes(name));
  if (agrees) file.state = marked.state ?? file.state;
  // Markers that name another file start that file, so that neither name is hidden.
  return agrees ? index + 2 : index;
}

/** Reads the header at `start`, where `startsFile` or `hasMarkers` holds. Its `header` is the lines that were read. */
export function readHeader(lines: string[], start: number): DiffSection {
  const line = lines[start] ?? "";
  const file = newSection({ state: "modified" });
  const [binary, unmerged, submodule] = [BINARY, UNMERGED, SUBMODULE].map((pattern) => pattern.exec(line));
  let end = start + 1;
  if (GIT_LINE.test(line)) end = readGitHeader(file, lines, start);
  else if (unmerged) Object.assign(file, { state: "unmerged", path: unquoted(unmerged[1] ?? "") });
  else if (submodule) {
    file.path = submodule[1];
    file.lines.push({ type: "verbatim", text: line, sign: "", at: start + 1 });
    return file;
  } else if (binary) {
    const [before = "", ...after] = binary[1]?.split(" and ") ?? [];
    Object.assign(file, { binary: true }, before && named(unquoted(before), unquoted(after.join(" and "))));
  } else {
    const markers = DIFF_COMMAND.test(line) ? start + 1 : start;
    Object.assign(file, named(...markerNames(lines, markers)));
    end = markers + 2;
  }
  file.header = lines.slice(start, end);
  return file;
}
