import { countHidden, Revealed } from "../approval/hidden.tsx";
import type { DiffLine } from "./parser/model.ts";
import type { Token } from "./syntax.ts";
import { changedWords, type TextRange } from "./words.ts";

function rangesOf(line: DiffLine, counterpart?: DiffLine): TextRange[] {
  if (!counterpart) return [];
  if (line.type === "added") return changedWords(counterpart.text, line.text).added;
  return changedWords(line.text, counterpart.text).removed;
}

/** The part of a line from `start` to `end`, in its syntax colours. */
function coloured(tokens: Token[], start: number, end: number) {
  let place = 0;
  return tokens.map(({ text, style }) => {
    const part = text.slice(Math.max(start - place, 0), Math.max(end - place, 0));
    place += text.length;
    if (!part || !style) return part;
    return (
      <span key={place} class={style}>
        {part}
      </span>
    );
  });
}

/** A line's text, with its syntax colours and the words that differ from its counterpart. */
export function Code({ line, counterpart, ...props }: { line: DiffLine; counterpart?: DiffLine; tokens?: Token[] }) {
  const { text } = line;
  if (countHidden(text) > 0) return <Revealed text={text} />;
  const tokens = props.tokens ?? [{ text }];
  const Changed = line.type === "added" ? "ins" : "del";
  const cuts = [0, ...rangesOf(line, counterpart).flat(), text.length];
  return cuts.slice(1).map((end, index) => {
    const part = coloured(tokens, cuts[index] ?? 0, end);
    return index % 2 ? <Changed key={index}>{part}</Changed> : part;
  });
}
