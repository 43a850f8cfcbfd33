// Shows unchanged lines around a hunk, from the whole file as it was when the diff was read.

import { type DiffLine, isContent } from "./parser/model.ts";

/** How many lines one press adds on each side of a gap. */
const STEP = 20;

/** The unchanged lines that are hidden at a hunk's header, and those of them that lie beside each hunk. */
function gapAt(lines: DiffLine[], index: number, lineCount: number) {
  const [above, below] = [lines[index - 1], lines[index + 1]];
  // Git writes unchanged lines around each change, so a hunk without one is at an end of its file.
  const isBounded = [above, below].every((line) => !line || line.type === "context");
  const [first, last] = [(above?.new ?? 0) + 1, (below?.new ?? lineCount + 1) - 1];
  return isBounded && first <= last ? { above, below, first, last } : undefined;
}

export class WholeFile {
  private readonly texts: string[];

  constructor(text: string) {
    this.texts = text.split(/(?<=\n)/);
  }

  /** The lines, with a header at the end if the file goes on after the last hunk. */
  withEnd(lines: DiffLine[]): DiffLine[] {
    const last = lines.at(-1);
    if (!last || !isContent(last)) return lines;
    const ended = [...lines, { type: "hunk" as const, text: "", sign: "", at: last.at }];
    return this.hasGap(ended, lines.length) ? ended : lines;
  }

  hasGap(lines: DiffLine[], index: number): boolean {
    return lines[index]?.type === "hunk" && gapAt(lines, index, this.texts.length) !== undefined;
  }

  /** The header behind which a line of the new file is hidden. */
  headerHiding(lines: DiffLine[], number: number): DiffLine | undefined {
    return lines.find((line, index) => {
      const gap = line.type === "hunk" && gapAt(lines, index, this.texts.length);
      return gap && gap.first <= number && number <= gap.last;
    });
  }

  /** The lines with more shown at a hunk's header. The header loses its numbers, and goes once it hides nothing. */
  widened(lines: DiffLine[], header: DiffLine): DiffLine[] {
    const index = lines.indexOf(header);
    const gap = gapAt(lines, index, this.texts.length);
    if (!gap) return lines;
    const { above, below, first, last } = gap;
    const { old: oldBeside = 0, new: newBeside = 0 } = above ?? below ?? {};
    const range = (from: number, to: number) =>
      this.texts.slice(from - 1, to).map(
        (text, offset): DiffLine => ({
          type: "context",
          sign: " ",
          text: text.replace(/\r?\n$/, ""),
          ending: text.endsWith("\r\n") ? "crlf" : text.endsWith("\n") ? undefined : "none",
          at: header.at,
          old: from + offset + oldBeside - newBeside,
          new: from + offset,
        }),
      );
    const [upperEnd, lowerStart] = [above ? first + STEP - 1 : first - 1, below ? last - STEP + 1 : last + 1];
    const shown =
      upperEnd + 1 >= lowerStart
        ? range(first, last)
        : [...range(first, upperEnd), { ...header, text: "" }, ...range(lowerStart, last)];
    return lines.toSpliced(index, 1, ...shown);
  }
}
