import { isDeepStrictEqual } from "node:util";

export type Path = (string | number)[];
export type Table = Record<string, unknown>;

/** Edits the text of a configuration file, leaving every other character of it as it is. */
export interface Format {
  /** Throws an `InputError` that names the line. */
  parse(text: string, name: string): unknown;
  /** Makes any parents that are missing. */
  set(text: string, path: Path, value: unknown): string;
  remove(text: string, path: Path): string;
}

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export const tableOf = (value: unknown): Table => (isTable(value) ? value : {});

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function childOf(parent: unknown, key: string | number): unknown {
  if (typeof key === "number") return listOf(parent)[key];
  return isTable(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined;
}

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce(childOf, root);
}

/** `value` inside a table for each name of `path`, and a list for each number. */
export function nested(path: Path, value: unknown): unknown {
  return path.reduceRight((inner, key) => (typeof key === "number" ? [inner] : { [key]: inner }), value);
}

export function startsWith(path: Path, prefix: Path): boolean {
  return isDeepStrictEqual(path.slice(0, prefix.length), prefix);
}

export function lineEndOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? "\n";
}

export function splice(text: string, start: number, end: number, insert = ""): string {
  return text.slice(0, start) + insert + text.slice(end);
}
