import { createPatch, OMIT_HEADERS } from "diff";
import { asTyped, LONGEST_EDIT } from "../../../server/protocol/review/line-ends.ts";
import type { DiffSection } from "../diff/parser/model.ts";
import { parseDiff } from "../diff/parser/parse.ts";

/** The page waits for this, so a comparison that takes longer is given up. */
const PATIENCE = { maxEditLength: LONGEST_EDIT, timeout: 150 };

/** How one text became another, or `undefined` if most of it was rewritten. */
export function textChanges(before: string, after: string): DiffSection[] | undefined {
  const options = { context: 3, headerOptions: OMIT_HEADERS, ...PATIENCE };
  const ended = (text: string) => asTyped(text.endsWith("\n") ? text : `${text}\n`);
  const patch = createPatch("", ended(before), ended(after), undefined, undefined, options);
  return patch === undefined ? undefined : parseDiff(patch).filter(({ state }) => state);
}

const contentOf = ({ header, lines }: DiffSection) =>
  JSON.stringify([header, lines.map((line) => ({ ...line, at: 0 }))]);

/** Two diffs do not say what their files hold. This gives the parts that only the second has, and the files that it lacks. */
export function partsThatDiffer(before: string, after: string): { sections: DiffSection[]; gone: string[] } {
  const [was, is] = [parseDiff(before), parseDiff(after)];
  const [known, paths] = [new Set(was.map(contentOf)), new Set(is.map(({ path }) => path))];
  const gone = new Set(was.flatMap(({ path }) => (path === undefined || paths.has(path) ? [] : path)));
  return { sections: is.filter((section) => !known.has(contentOf(section))), gone: [...gone] };
}

/** Whether a later version has each line that the person's edit added, and none that it removed. */
export function keepsEdit(edit: DiffSection[], edited: string, later: string): boolean {
  const [wanted, present] = [edited, later].map((text) => {
    const counts = new Map<string, number>();
    for (const line of asTyped(text).split("\n")) counts.set(line, (counts.get(line) ?? 0) + 1);
    return counts;
  });
  return edit
    .flatMap(({ lines }) => lines.filter(({ text }) => text.trim() !== ""))
    .every(({ type, text }) => {
      const surplus = (present?.get(text) ?? 0) - (wanted?.get(text) ?? 0);
      return type === "added" ? surplus >= 0 : type !== "removed" || surplus <= 0;
    });
}
