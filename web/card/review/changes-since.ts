import { createPatch, diffArrays, OMIT_HEADERS } from "diff";
import { asTyped, LONGEST_EDIT } from "../../../server/protocol/checks/line-ends.ts";
import { type DiffLine, type DiffSection, isContent } from "../diff/parser/model.ts";
import { parseDiff } from "../diff/parser/parse.ts";
import { factsSince, pairFiles } from "./file-pairs.ts";

const CONTEXT = 3;
/** The page waits for this, so a comparison that takes longer is given up. */
const PATIENCE = { maxEditLength: LONGEST_EDIT, timeout: 150 };

/** How one text became another, or `undefined` if most of it was rewritten. */
export function textChanges(before: string, after: string): DiffSection[] | undefined {
  const options = { context: CONTEXT, headerOptions: OMIT_HEADERS, ...PATIENCE };
  const ended = (text: string) => asTyped(text.endsWith("\n") ? text : `${text}\n`);
  const patch = createPatch("", ended(before), ended(after), undefined, undefined, options);
  return patch === undefined ? undefined : parseDiff(patch).filter(({ state }) => state);
}

/** A line of a file as a diff leaves it. One with no `text` stands for lines that neither diff shows. */
interface FileLine {
  text?: string;
  ending?: DiffLine["ending"];
  number: number;
  /** What it is compared by. */
  key: string;
}

/** The lines of the old file that either diff shows, if the two were made against the same file. */
function sharedBase(files: DiffSection[]): [number, DiffLine][] | undefined {
  const base = new Map<number, DiffLine>();
  for (const line of files.flatMap(({ lines }) => lines.filter(isContent))) {
    if ((line.old ?? line.new) === undefined || line.sign.length > 1) return undefined;
    if (line.old === undefined) continue;
    if ((base.get(line.old) ?? line).text !== line.text) return undefined;
    base.set(line.old, line);
  }
  return [...base].sort(([a], [b]) => a - b);
}

function applied(base: [number, DiffLine][], file: DiffSection | undefined): FileLine[] | undefined {
  const lines = file?.lines ?? [];
  const removed = new Set(lines.flatMap(({ type, old }) => (type === "removed" ? [old] : [])));
  const added = new Map(lines.flatMap((line) => (line.type === "added" ? [[line.new, line] as const] : [])));
  const result: FileLine[] = [];
  let number = 1;
  const put = ({ text, ending }: DiffLine) => result.push({ text, ending, number: number++, key: `${ending}:${text}` });
  const putAdded = () => {
    for (let line = added.get(number); line; line = added.get(number)) {
      added.delete(number);
      put(line);
    }
  };
  let nextOld = 1;
  for (const [old, line] of base) {
    putAdded();
    if (old > nextOld) result.push({ number, key: `gap before ${old}` });
    number += old - nextOld;
    putAdded();
    if (!removed.has(old)) put(line);
    nextOld = old + 1;
  }
  putAdded();
  // In a diff with no context, lines can be added among lines that are not shown, and then have no place here.
  return added.size === 0 ? result : undefined;
}

const SIGNS = { added: "+", removed: "-", context: " " };

function compared(before: FileLine[], after: FileLine[]): DiffLine[] | undefined {
  const changes = diffArrays(before, after, { comparator: (a, b) => a.key === b.key, ...PATIENCE });
  let [from, to] = [0, 0];
  const all = changes?.flatMap(({ added, removed, value }) =>
    value.flatMap(({ text, ending }): DiffLine[] => {
      const type = added ? "added" : removed ? "removed" : "context";
      const numbers = {
        old: added ? undefined : before[from++]?.number,
        new: removed ? undefined : after[to++]?.number,
      };
      return text === undefined ? [] : [{ type, sign: SIGNS[type], text, ending, at: 0, ...numbers }];
    }),
  );
  const isNearChange = (_line: DiffLine, index: number) =>
    all?.slice(Math.max(index - CONTEXT, 0), index + CONTEXT + 1).some(({ type }) => type !== "context");
  let nextNew: number | undefined;
  return all?.filter(isNearChange).flatMap((line): DiffLine[] => {
    const skips = line.new !== undefined && nextNew !== undefined && line.new > nextNew;
    if (line.new !== undefined) nextNew = line.new + 1;
    return skips ? [remark("⋯"), line] : [line];
  });
}

function remark(text: string): DiffLine {
  return { type: "hunk", sign: "", text, at: 0 };
}

const bodyOf = (files: DiffSection[] = []) =>
  JSON.stringify(files.map(({ header, lines }) => [header, lines.map((line) => ({ ...line, at: 0 }))]));

const withRemark = (text: string, files: DiffSection[]) =>
  files.map((file) => ({ ...file, lines: [remark(text), ...file.lines] }));

/** Gives `undefined` where the two cannot be compared line by line. */
function linesSince(before: DiffSection, after?: DiffSection): DiffLine[] | undefined {
  const files = after ? [before, after] : [before];
  const base = files.some(({ binary }) => binary) ? undefined : sharedBase(files);
  const [was, is] = [base && applied(base, before), base && applied(base, after)];
  return was && is && compared(was, is);
}

function fileChanges(before: DiffSection[], after: DiffSection[]): DiffSection[] {
  if (bodyOf(before) === bodyOf(after)) return [];
  const [was, is] = [before[0], after[0]];
  if (!was) return withRemark("Not in the last round", after);
  const lines = before.length === 1 && after.length <= 1 ? linesSince(was, is) : undefined;
  const facts = factsSince(was, is);
  const hasNews = facts.state !== "modified" || facts.oldMode !== facts.newMode;
  if (is && (!lines || (lines.length === 0 && !hasNews)))
    return withRemark("Differs from the last round, and is shown whole", after);
  const count = (type: string) => lines?.filter((line) => line.type === type).length ?? 0;
  const heading = is ? [] : [remark("No longer part of the change")];
  const changed = { lines: [...heading, ...(lines ?? [])], added: count("added"), removed: count("removed") };
  return [{ ...facts, header: [], ...changed }];
}

/** What the second diff does otherwise than the first: each file as the first left it, against how the second does. */
export function diffChanges(before: string, after: string): DiffSection[] {
  return pairFiles(parseDiff(before), parseDiff(after)).flatMap(([was, is]) => fileChanges(was, is));
}
