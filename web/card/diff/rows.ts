import type { DiffLine } from "./parser/model.ts";

/** One line, or in the split view the old and the new line that stand side by side. */
export type Row = [line: DiffLine] | [left: DiffLine | undefined, right: DiffLine | undefined];

/** Each added line stands beside the next line of the run of removed lines before it, while that lasts. */
export function splitRows(lines: DiffLine[]): Row[] {
  const rows: Row[] = [];
  let rowOfNextAdded = 0;
  for (const [index, line] of lines.entries()) {
    const startsRun = line.type === "removed" && lines[index - 1]?.type !== "removed";
    if (startsRun) rowOfNextAdded = rows.length;
    if (line.type === "removed") rows.push([line, undefined]);
    else if (line.type === "added") {
      rows[rowOfNextAdded] = [rows[rowOfNextAdded]?.[0], line];
      rowOfNextAdded++;
    } else rowOfNextAdded = rows.push(line.type === "context" ? [line, line] : [line]);
  }
  return rows;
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
  return [...new Set(rows.flat())].filter((line) => line !== undefined);
}
