import { parse as parseToml, stringify, TomlError } from "smol-toml";
import { syntaxError } from "../home/json-file.ts";
import { type Format, isTable, lineEndOf, type Path, splice, startsWith, tableOf, valueAt } from "./format.ts";
import { statementsOf } from "./toml-statements.ts";

// `@decimalturn/toml-patch` 3.3 will not do: removing a table, it also deletes the comment above the next one.
// Values are read with smol-toml, because toml-eslint-parser takes a key such as `constructor` for the object's own.

function parse(text: string, name = ""): unknown {
  try {
    return parseToml(text, { integersAsBigInt: "asNeeded" });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const [fault = ""] = error.message.replace("Invalid TOML document: ", "").split("\n");
    throw syntaxError(text, name, error.line, fault);
  }
}

function renderKey(path: Path): string {
  return path.map((name) => (/^[\w-]+$/.test(String(name)) ? name : JSON.stringify(name))).join(".");
}

function renderValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(renderValue).join(", ")}]`;
  if (isTable(value)) return `{ ${renderPairs(value).join(", ")} }`;
  return stringify({ value }).slice("value = ".length).trimEnd();
}

function renderPairs(table: unknown): string[] {
  return Object.entries(tableOf(table)).map(([name, value]) => `${renderKey([name])} = ${renderValue(value)}`);
}

/** `root` with `value` at `path`, or without that key if `value` is undefined. */
function changed(root: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const table = { ...tableOf(root), [key]: changed(valueAt(root, [key]), rest, value) };
  return Object.fromEntries(Object.entries(table).filter(([, inner]) => inner !== undefined));
}

/** Rewrites the key that is `path` or the inline table that holds it, if the file has either. */
function rewriteValue(text: string, path: Path, value: unknown): string | undefined {
  const holder = statementsOf(text).find((statement) => statement.value && startsWith(path, statement.path));
  if (!holder?.value) return undefined;
  const whole = changed(valueAt(parse(text), holder.path), path.slice(holder.path.length), value);
  const rewritten = splice(text, holder.value.start, holder.value.end, renderValue(whole));
  // The value is now on one line, so the comments that were inside it go above it.
  const comments = holder.value.comments.map((comment) => comment + lineEndOf(text));
  return splice(rewritten, holder.start, holder.start, comments.join(""));
}

function insertLines(text: string, offset: number, lines: string[]): string {
  const lineEnd = lineEndOf(text);
  const lead = offset === 0 || text[offset - 1] === "\n" ? "" : lineEnd;
  return splice(text, offset, offset, lead + lines.join(lineEnd) + lineEnd);
}

function appendTable(text: string, path: Path, table: unknown): string {
  const gap = text === "" ? [] : [""];
  return insertLines(text, text.length, [...gap, `[${renderKey(path)}]`, ...renderPairs(table)]);
}

function set(text: string, path: Path, value: unknown): string {
  const rewritten = rewriteValue(text, path, value);
  if (rewritten !== undefined) return rewritten;
  // By custom each server has a header of its own.
  if (isTable(value) && path.length <= 2) return appendTable(text, path, value);
  const parent = path.slice(0, -1);
  const sibling = statementsOf(text).findLast(
    (statement) => startsWith(statement.path, parent) && startsWith(parent, statement.table),
  );
  if (!sibling && parent.length > 0) return appendTable(text, parent, changed({}, path.slice(-1), value));
  const { end = 0, table = [] } = sibling ?? {};
  return insertLines(text, end, [`${renderKey(path.slice(table.length))} = ${renderValue(value)}`]);
}

function remove(text: string, path: Path): string {
  const within = statementsOf(text).filter((statement) => startsWith(statement.path, path));
  if (within.length === 0) return rewriteValue(text, path, undefined) ?? text;
  return within.reduceRight((rest, { start, end, value }) => {
    const blankLineAbove = value ? "" : (/\n(\r?\n)$/.exec(rest.slice(0, start))?.[1] ?? "");
    return splice(rest, start - blankLineAbove.length, end);
  }, text);
}

export const toml: Format = { parse, set, remove };
