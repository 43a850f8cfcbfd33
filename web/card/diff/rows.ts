import type { DiffLine } from "./parser/model.ts";

/** One line, or in the split view the old and the new line that stand side by side. */
export type Row = [line: DiffLine] | [left: DiffLine | undefined, right: DiffLine | undefined];

/** A run of removed lines and the run of added lines after it, or one line of any other type. */
type Run = { removed: DiffLine[]; added: DiffLine[] } | DiffLine;

function runsOf(lines: DiffLine[]): Run[] {
  const runs: Run[] = [];
  for (const line of lines) {
    const last = runs.at(-1);
    const { type } = line;
    if (type !== "added" && type !== "removed") runs.push(line);
    else if (last && "added" in last && (type === "added" || last.added.length === 0)) last[type].push(line);
    else runs.push({ removed: [], added: [], [type]: [line] });
  }
  return runs;
}

export function splitRows(lines: DiffLine[]): Row[] {
  return runsOf(lines).flatMap((run): Row[] => {
    if (!("added" in run)) return [run.type === "context" ? [run, run] : [run]];
    const length = Math.max(run.removed.length, run.added.length);
    return Array.from({ length }, (_row, index) => [run.removed[index], run.added[index]]);
  });
}

/** For each changed line, the line that it replaces or is replaced by. */
export function counterparts(sideBySide: Row[]): Map<DiffLine, DiffLine> {
  const pairs = new Map<DiffLine, DiffLine>();
  for (const [left, right] of sideBySide) {
    if (left && right && left !== right) pairs.set(left, right).set(right, left);
  }
  return pairs;
}

export function linesIn(rows: Row[]): DiffLine[] {
  const lines: DiffLine[] = [];
  for (const [left, right] of rows) {
    if (left) lines.push(left);
    if (right && right !== left) lines.push(right);
  }
  return lines;
}
