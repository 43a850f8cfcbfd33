export interface DiffLine {
  type: "file" | "meta" | "hunk" | "context" | "added" | "removed";
  text: string;
  before?: number;
  after?: number;
}

const TYPES: Record<string, DiffLine["type"]> = { "+": "added", "-": "removed", " ": "context", "": "context" };

/** Sorts out a unified diff's lines. None is dropped, and one with wrong or missing hunk headers still reads. */
export function diffLines(diff: string): DiffLine[] {
  const lines = diff.replace(/\r?\n$/, "").split(/\r?\n/);
  let before: number | undefined;
  let after: number | undefined;
  /** Lines that the current hunk has yet to show. Within it, `--- x` is a removed line and no file header. */
  let remaining = 0;
  return lines.map((text, index): DiffLine => {
    const hunk = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/.exec(text);
    if (text.startsWith("@@")) {
      [before, after] = hunk ? [Number(hunk[1]), Number(hunk[3])] : [undefined, undefined];
      remaining = hunk ? Number(hunk[2] ?? 1) + Number(hunk[4] ?? 1) : 0;
      return { type: "hunk", text };
    }
    if (text.startsWith("diff ")) remaining = 0;
    if (remaining <= 0 && text.startsWith("--- ") && lines[index + 1]?.startsWith("+++ "))
      return { type: "file", text };
    if (remaining <= 0 && text.startsWith("+++ ") && lines[index - 1]?.startsWith("--- "))
      return { type: "file", text };
    const type = TYPES[text.charAt(0)];
    if (!type) return { type: "meta", text };
    remaining -= type === "context" ? 2 : 1;
    return {
      type,
      text,
      before: type !== "added" && before !== undefined ? before++ : undefined,
      after: type !== "removed" && after !== undefined ? after++ : undefined,
    };
  });
}
