// Diffs that are not unified. Some of their lines start with a sign, but counting those would give false numbers.

const CONTEXT_RANGE = /^\*\*\* \d+(,\d+)? \*\*\*\*$/;
const NORMAL_RANGE = /^\d+(,\d+)?[acd]\d+(,\d+)?$/;

/** What `diff -c` or plain `diff` prints. */
export function isContextOrNormalDiff(lines: string[]): boolean {
  const startsHunk = (line: string, index: number) =>
    (line.startsWith("***************") && CONTEXT_RANGE.test(lines[index + 1] ?? "")) ||
    (NORMAL_RANGE.test(line) && /^[<>]( |$)/.test(lines[index + 1] ?? ""));
  return !lines.some((line) => line.startsWith("@@")) && lines.some(startsHunk);
}

function encloses(line: string, opening: string, closing: string): boolean {
  const start = line.indexOf(opening);
  return start >= 0 && line.includes(closing, start + opening.length + 1);
}

/** Whether a hunk's lines are those of `git diff --word-diff`. Code can hold the same marks, so marks alone do not decide. */
export function isWordDiff(hunk: string[], fitsItsCounts: boolean): boolean {
  if (fitsItsCounts && hunk.some((line) => /^[-+]/.test(line))) return false;
  const isPorcelain = hunk.at(-1) === "~";
  if (isPorcelain || hunk.some((line) => line.includes("-]{+"))) return true;
  const hasMarks = hunk.some((line) => encloses(line, "[-", "-]") || encloses(line, "{+", "+}"));
  return hasMarks && !hunk.some((line) => line.startsWith("+"));
}
