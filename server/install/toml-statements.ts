import { type AST, getStaticTOMLValue, parseTOML } from "toml-eslint-parser";

/** A table header, or a key with its value. Offsets are into the file's text. */
interface Statement {
  /** The table that it opens or stands in. */
  table: string[];
  /** From the root. For a header, the same as `table`. */
  path: string[];
  /** The start of its first line. */
  start: number;
  /** Past the end of its last line. */
  end: number;
  /** A header has none. `comments` are those inside a value of several lines. */
  value?: { start: number; end: number; comments: string[] };
}

/** Finds where each statement stands in the text. */
export function statementsOf(text: string): Statement[] {
  const { body, comments } = parseTOML(text);
  const linesOf = ({ range: [start, end] }: AST.TOMLNode) => ({
    start: text.lastIndexOf("\n", start) + 1,
    end: text.indexOf("\n", end) + 1 || text.length,
  });
  const pairIn = (table: string[], pair: AST.TOMLKeyValue): Statement => {
    const [start, end] = pair.value.range;
    const inside = comments.filter(({ range }) => range[0] > start && range[0] < end).map(({ value }) => `#${value}`);
    const path = [...table, ...getStaticTOMLValue(pair.key)];
    return { table, path, ...linesOf(pair), value: { start, end, comments: inside } };
  };
  return body[0].body.flatMap((node) => {
    if (node.type === "TOMLKeyValue") return pairIn([], node);
    const table = getStaticTOMLValue(node.key);
    return [{ table, path: table, ...linesOf(node.key) }, ...node.body.map((pair) => pairIn(table, pair))];
  });
}
