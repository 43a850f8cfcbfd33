import { plural } from "../format.ts";
import { type DiffSection, isContent, totalsOf } from "./parser/model.ts";

const LOCK_FILE = /(^|\/)([^/]+\.(lock|lockb|lockfile)|[^/]*[-.]lock\.(json|ya?ml|hcl)|npm-shrinkwrap\.json|go\.sum)$/;
const MODES: Record<string, string> = { "100755": "executable", "120000": "symbolic link", "160000": "submodule" };

export function isLockFile({ path = "" }: DiffSection): boolean {
  return LOCK_FILE.test(path);
}

/** Such as "2 files, 3 added, 1 removed". */
export function summaryOf(sections: DiffSection[]): string {
  const { files, added, removed } = totalsOf(sections);
  if (!sections.some(({ state }) => state)) return "Not a unified diff, so it is shown as it is";
  return `${files > 0 ? `${plural(files, "file")}, ` : ""}${added} added, ${removed} removed`;
}

/** Where every line ends in CRLF, the file's heading says so once. Otherwise each such line does. */
export function isAllCrlf({ lines }: DiffSection): boolean {
  const ended = lines.filter((line) => isContent(line) && line.ending !== "none");
  return ended.length > 0 && ended.every(({ ending }) => ending === "crlf");
}

function modeFact({ oldMode, newMode }: DiffSection): string | undefined {
  const described = (mode: string) => (MODES[mode] ? `${mode} (${MODES[mode]})` : mode);
  if (oldMode && newMode && oldMode !== newMode) return `mode ${described(oldMode)} → ${described(newMode)}`;
  const mode = newMode ?? oldMode;
  const isUnremarkable = mode === "100644" || (mode === "100755" && oldMode === newMode);
  return mode === undefined || isUnremarkable ? undefined : (MODES[mode] ?? `mode ${mode}`);
}

/** All that a file's header says, in words. */
export function factsOf(file: DiffSection): string[] {
  const { state = "", oldPath, binary, leftOut, lines } = file;
  const hasMoved = state === "renamed" || state === "copied";
  const from = hasMoved ? `${state} from ${oldPath}` : `compared with ${oldPath}`;
  return [
    oldPath === undefined ? state : from,
    binary && "binary",
    modeFact(file),
    leftOut && `not shown: ${leftOut}`,
    !binary && !leftOut && lines.length === 0 && (state === "added" || state === "deleted") && "no lines",
    isLockFile(file) && "lock file",
    isAllCrlf(file) && "CRLF line ends",
  ].filter((fact) => typeof fact === "string");
}
