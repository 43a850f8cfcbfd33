import { hasMarkers, markerNames, named, newSection, readHeader, startsFile } from "./header.ts";
import { type Heading, headingAt } from "./headings.ts";
import { messageLines } from "./mail.ts";
import { type DiffLine, type DiffSection, isContent } from "./model.ts";
import { areOneFile } from "./names.ts";
import { isContextOrNormalDiff, isWordDiff } from "./other-formats.ts";
import { hasSpacedSign, isBulleted, isOnlyDots, opensRemarks } from "./prose.ts";

const HUNK = /^@{2,9} ((?:-\d{1,9}(?:,\d{1,9})? ){1,8})\+(\d{1,9})(?:,(\d{1,9}))? @@/;
const NO_NEWLINE = /^\\ No newline at end of file$/;

interface Hunk {
  /** How many columns of signs its lines have: one for each parent. */
  columns: number;
  /** The next line's numbers, while they are known. */
  old?: number;
  new?: number;
  /** Where it ends, if its header's counts are right. Models often get them wrong. */
  end?: number;
  /** It has a change with a space after its sign. */
  hasSpacedSigns?: boolean;
  /** The lines up to the next header are known to be no list of remarks, and need not be searched again. */
  hasNoRemarks?: boolean;
}

function typeOf(line: string, columns: number): DiffLine["type"] {
  const sign = line.slice(0, columns);
  if (/[^-+ ]/.test(sign)) return "verbatim";
  if (sign.includes("-")) return "removed";
  return sign.includes("+") ? "added" : "context";
}

/** Whether the line is in a parent's version of the file. */
function isInParent(line: string, columns: number, parent: number): boolean {
  return typeOf(line, columns) === "removed" ? line[parent] === "-" : line[parent] !== "+";
}

class DiffReader {
  private readonly sections: DiffSection[] = [];
  private readonly raw: string[];
  /** The lines without a closing CR. */
  private readonly lines: string[];
  private readonly messages: Set<number>;
  private hunk: Hunk | undefined;
  private index = 0;
  private hasWordDiff = false;

  constructor(text: string) {
    const endsLinesInCr = !text.includes("\n") && text.includes("\r@@ ");
    this.raw = text.replace(/^\ufeff/, "").split(endsLinesInCr ? "\r" : "\n");
    if (this.raw.at(-1) === "") this.raw.pop();
    this.lines = this.raw.map((line) => (line.endsWith("\r") ? line.slice(0, -1) : line));
    this.messages = messageLines(this.lines);
  }

  read(): DiffSection[] {
    const { lines } = this;
    if (isContextOrNormalDiff(lines)) return this.asPlainText();
    // With no header at all, signs are all that there is to go by.
    if (!lines.some((_line, index) => this.isHeader(index)) && lines.some((line) => /^[-+]/.test(line))) {
      this.sections.push(newSection({ state: "modified" }));
      this.hunk = { columns: 1 };
    }
    while (this.index < lines.length) {
      const isCounted = this.index < (this.hunk?.end ?? 0);
      if (!isCounted && this.hunk?.end !== undefined && !this.line.startsWith("\\ ")) this.hunk = undefined;
      if (isCounted) this.readHunkLine(this.hunk as Hunk);
      else this.readUncounted();
    }
    return this.hasWordDiff ? this.asPlainText() : this.sections;
  }

  private readUncounted(): void {
    const heading = this.headingAt(this.index);
    if (this.messages.has(this.index)) this.readOtherText();
    else if (this.line.startsWith("@@")) this.startHunk();
    else if (startsFile(this.lines, this.index) || this.areMarkers(this.index)) this.startFile();
    else if (heading) this.startHeadedFile(heading);
    else if (this.hunk && !this.startsRemarks(this.hunk)) this.readHunkLine(this.hunk);
    else this.readOtherText();
  }

  private asPlainText(): DiffSection[] {
    const lines = this.lines.map((text, index): DiffLine => ({ type: "verbatim", text, sign: "", at: index + 1 }));
    return [newSection({ lines })];
  }

  private get line(): string {
    return this.lines[this.index] ?? "";
  }

  private get section(): DiffSection | undefined {
    return this.sections.at(-1);
  }

  private isHeader(index: number): boolean {
    if (this.messages.has(index)) return false;
    if (this.lines[index]?.startsWith("@@") || startsFile(this.lines, index)) return true;
    return this.areMarkers(index) || this.headingAt(index) !== undefined;
  }

  private nextHeader(from: number): number {
    let index = from;
    while (index < this.lines.length && !this.isHeader(index)) index++;
    return index;
  }

  /** A lone `---` or `+++` line may also be a change, so it is a heading only with a hunk or its like beside it. */
  private headingAt(index: number): Heading | undefined {
    const heading = headingAt(this.lines, index);
    if (!heading || heading.path === this.section?.path) return undefined;
    const marker = /^(---|\+\+\+) /.exec(this.lines[index] ?? "")?.[0];
    if (!marker || !this.section?.state) return heading;
    const hasHunk = marker === "+++ " && this.lines[index + 1]?.startsWith("@@");
    const isLikeLast = this.section.header.length === 0 && this.section.lines[0]?.text.startsWith(marker);
    return hasHunk || isLikeLast ? heading : undefined;
  }

  private namesOneFile(index: number): boolean {
    return areOneFile(...markerNames(this.lines, index));
  }

  private isGitFile(): boolean {
    return this.section?.header[0]?.startsWith("diff --") === true;
  }

  /** `--- x` and `+++ y` may name a file, or remove `-- x` and add `++ y`. */
  private areMarkers(index: number): boolean {
    if (!hasMarkers(this.lines, index)) return false;
    const hunkFollows = this.lines[index + 2]?.startsWith("@@") === true;
    return this.namesOneFile(index) || (hunkFollows && !(this.hunk && this.isGitFile()));
  }

  /** Whether these `---` and `+++` lines belong to the last `diff --git`, with unknown lines in between. */
  private areLateMarkers(index: number): boolean {
    const { section } = this;
    if (!section || !this.isGitFile() || !hasMarkers(this.lines, index)) return false;
    const isBare = !section.header.at(-1)?.startsWith("+++ ") && section.lines.every(({ type }) => type === "verbatim");
    return isBare && named(...markerNames(this.lines, index)).path === section.path;
  }

  private startFile(): void {
    const file = readHeader(this.lines, this.index);
    if (this.areLateMarkers(this.index)) this.section?.header.push(...file.header);
    else this.sections.push({ ...file, at: this.index + 1 });
    this.index += file.header.length + file.lines.length;
    // Models also leave out the hunk's header.
    const goesOn = this.isGitFile() && !file.binary && /^[-+ ]/.test(this.line) && !this.isMailSignature(this.index);
    const hasBareLines = (goesOn || file.header.at(-1)?.startsWith("+++ ")) && !this.isHeader(this.index);
    this.hunk = hasBareLines ? { columns: 1 } : undefined;
    // A marker with no partner is no change.
    if (goesOn && headingAt(this.lines, this.index)?.path === file.path) this.addVerbatim();
  }

  /** The heading stays on show, since what it means is a guess. */
  private startHeadedFile(heading: Heading): void {
    this.sections.push(newSection(heading));
    this.addVerbatim();
    while (this.index < this.lines.length && this.line === "") this.addVerbatim();
    this.hunk = { columns: 1 };
  }

  /** Whether the hunk is over, and what is left before the next header is text with bullets. */
  private startsRemarks(hunk: Hunk): boolean {
    const { lines, index, section } = this;
    if (hunk.hasSpacedSigns || hunk.hasNoRemarks || !section || section.added + section.removed === 0) return false;
    const isBlank = this.line === "";
    if (!opensRemarks(lines[isBlank ? index + 1 : index] ?? "", isBlank)) return false;
    hunk.hasNoRemarks = !isBulleted(lines.slice(index, this.nextHeader(index)));
    return !hunk.hasNoRemarks;
  }

  private startHunk(): void {
    const [, ranges, start, count = "1"] = HUNK.exec(this.line) ?? [];
    if (!this.section?.state) this.sections.push(newSection({ state: "modified" }));
    this.add({ type: "hunk", text: this.line, sign: "" });
    if (!ranges) {
      this.hunk = { columns: 1 };
      return;
    }
    const parents = [...ranges.matchAll(/(\d+)(?:,(\d+))?/g)];
    const counts = parents.map((range) => Number(range[2] ?? 1));
    const end = this.countedEnd(counts, Number(count));
    const body = this.lines.slice(this.index, end ?? this.nextHeader(this.index));
    this.hasWordDiff ||= parents.length === 1 && isWordDiff(body, end !== undefined);
    this.hunk = {
      columns: parents.length,
      // No file has a line 0: a side that starts there is empty, or miscounted.
      old: Math.max(Number(parents[0]?.[1]), 1),
      new: Math.max(Number(start), 1),
      end,
    };
  }

  /** Where the hunk ends by its header's counts, unless its lines show the counts to be wrong. */
  private countedEnd(oldCounts: number[], newCount: number): number | undefined {
    const { lines } = this;
    const columns = oldCounts.length;
    const left = [...oldCounts, newCount];
    let index = this.index;
    for (; left.some((count) => count > 0); index++) {
      const line = lines[index];
      if (line?.startsWith("\\ ")) continue;
      if (line === undefined || typeOf(line, columns) === "verbatim") return undefined;
      const couldBeNextFile = !this.isGitFile() && hasMarkers(lines, index) && lines[index + 2]?.startsWith("@@");
      if (couldBeNextFile && this.namesOneFile(index)) return undefined;
      if (!this.isGitFile() && this.headingAt(index)?.state === "added") return undefined;
      for (const [side, count] of left.entries()) {
        const isIn = side < columns ? isInParent(line, columns, side) : typeOf(line, columns) !== "removed";
        if (isIn) left[side] = count - 1;
      }
      if (left.some((count) => count < 0)) return undefined;
    }
    return this.continuesHunk(index) ? undefined : index;
  }

  private continuesHunk(from: number): boolean {
    const { lines } = this;
    let index = from;
    while (lines[index] === "" || lines[index]?.startsWith("\\ ")) index++;
    const isNextFile = hasMarkers(lines, index) && (this.namesOneFile(index) || lines[index + 2]?.startsWith("@@"));
    if (!/^[-+ ]/.test(lines[index] ?? "") || isNextFile) return false;
    if (this.isMailSignature(index) || this.headingAt(index)) return false;
    const isAfterBlank = index > from && lines[index - 1] === "";
    return !(isAfterBlank && isBulleted(lines.slice(index, this.nextHeader(index))));
  }

  private isMailSignature(index: number): boolean {
    return this.lines[index] === "-- " && /^[^-+ @]/.test(this.lines[index + 1] ?? "");
  }

  private readHunkLine(hunk: Hunk): void {
    const { line } = this;
    const previous = this.section?.lines.at(-1);
    if (NO_NEWLINE.test(line) && previous && isContent(previous) && previous.ending !== "none") {
      // A CR with no LF after it is no line end, and so is part of the text.
      if (previous.ending === "crlf" && !this.raw[this.index]?.endsWith("\r")) previous.text += "\r";
      previous.ending = "none";
      this.section?.header.push(line);
      this.index++;
      return;
    }
    const isElision = hunk.end === undefined && isOnlyDots(line);
    const type = isElision ? "verbatim" : typeOf(line, hunk.columns);
    if (type === "verbatim") {
      // It may stand for any number of lines, as "..." does, so the numbers after it are not known.
      if (!line.startsWith("\\ ")) Object.assign(hunk, { old: undefined, new: undefined });
      this.addVerbatim();
      return;
    }
    hunk.hasSpacedSigns ||= hasSpacedSign(line);
    this.add({
      type,
      text: line.slice(hunk.columns),
      sign: line.slice(0, hunk.columns),
      old: hunk.old !== undefined && isInParent(line, hunk.columns, 0) ? hunk.old++ : undefined,
      new: hunk.new !== undefined && type !== "removed" ? hunk.new++ : undefined,
      ending: this.raw[this.index]?.endsWith("\r") ? "crlf" : undefined,
    });
  }

  private readOtherText(): void {
    const { section } = this;
    // Such text stays with its file if the file goes on after it, or if it is the file's binary patch.
    const isBinaryPatch = section?.header.at(-1) === "GIT binary patch";
    const end = this.nextHeader(this.index + 1);
    const isBlank = this.lines.slice(this.index, end).every((line) => line === "");
    const fileGoesOn = this.lines[end]?.startsWith("@@") || this.areLateMarkers(end);
    const staysWithFile = section && (isBinaryPatch || isBlank || fileGoesOn);
    if (!staysWithFile) this.sections.push(newSection());
    while (this.index < end) this.addVerbatim();
    this.hunk = undefined;
  }

  private addVerbatim(): void {
    this.add({ type: "verbatim", text: this.line, sign: "" });
  }

  private add(line: Omit<DiffLine, "at">): void {
    const section = this.section as DiffSection;
    section.lines.push({ at: ++this.index, ...line });
    if (line.type === "added") section.added++;
    if (line.type === "removed") section.removed++;
  }
}

/**
 * Reads a diff as git, diff or a model writes it. It never fails: each line ends up in one section's `header` or
 * `lines`. The `diff` package is no use here, as it refuses a miscounted hunk and drops what it does not know.
 */
export function parseDiff(text: string): DiffSection[] {
  return new DiffReader(text).read();
}
