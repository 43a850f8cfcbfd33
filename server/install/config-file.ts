import { isDeepStrictEqual } from "node:util";
import { decodeText, encodingOf } from "../home/json-file.ts";
import { InputError } from "../protocol/errors.ts";
import { type Format, isTable, type Path, valueAt } from "./format.ts";
import { isBare, json } from "./json-format.ts";
import { toml } from "./toml-format.ts";
import { readUserFile, replaceUserFile } from "./user-file.ts";

/** As in `permissions.allow[0]`. */
const nameOf = (path: Path) =>
  path.map((key, depth) => (typeof key === "number" ? `[${key}]` : `${depth > 0 ? "." : ""}${key}`)).join("");

/** A client's configuration file. Edits stay in memory until `save`. */
export class ConfigFile {
  readonly format: Format;
  /** Each edit so far, in words for a person who has to make it by hand. */
  readonly edits: string[] = [];
  private readonly bytes: Buffer | undefined;
  private readonly original: string;
  private text: string;
  private root: unknown;

  /** Throws an `InputError` for a file that cannot be read or parsed. A missing file reads as an empty one. */
  constructor(readonly name: string) {
    this.format = name.endsWith(".toml") ? toml : json;
    this.bytes = readUserFile(name);
    this.original = this.bytes ? decodeText(this.bytes, name) : "";
    this.text = this.original;
    this.root = this.format.parse(this.text, name);
  }

  get isChanged(): boolean {
    return this.text !== this.original;
  }

  get isUtf16(): boolean {
    return this.bytes !== undefined && encodingOf(this.bytes) !== "utf-8";
  }

  get(path: Path): unknown {
    return valueAt(this.root, path);
  }

  /** Sets what differs and no more, so that the keys and comments that a person added to a table stay. */
  merge(path: Path, value: unknown): void {
    const current = this.get(path);
    if (isTable(value) && isTable(current)) {
      for (const [key, inner] of Object.entries(value)) this.merge([...path, key], inner);
    } else if (!isDeepStrictEqual(current, value)) {
      this.checkParents(isTable(value) ? [...path, ""] : path);
      this.take(this.format.set(this.text, path, value));
      this.edits.push(`Set ${nameOf(path)} to ${JSON.stringify(value)}`);
    }
  }

  remove(path: Path): void {
    if (this.get(path) === undefined) return;
    this.take(this.format.remove(this.text, path));
    this.edits.push(`Remove ${nameOf(path)}`);
  }

  /** TOML has no need of this: a table that was only implied goes with its last key. */
  removeIfEmpty(path: Path): void {
    if (this.format === json && isBare(this.text, path)) this.remove(path);
  }

  /** Returns the name of the backup, if there was a file to back up. */
  save(): string | undefined {
    // Clients read only UTF-8, so a file in UTF-16 is converted.
    const mark = this.original.trim() && this.bytes?.toString("utf8", 0, 3) === "\ufeff" ? "\ufeff" : "";
    return replaceUserFile(this.name, this.bytes, Buffer.from(mark + this.text));
  }

  private checkParents(path: Path): void {
    path.forEach((key, depth) => {
      const parent = this.get(path.slice(0, depth)) ?? undefined;
      const wantsList = typeof key === "number";
      if (parent === undefined || (wantsList ? Array.isArray(parent) : isTable(parent))) return;
      const place = path.slice(0, depth).join(".") || "the whole file";
      const expected = wantsList ? "a list" : this.format === toml ? "a table" : "an object";
      throw new InputError(`${this.name}: ${place} must be ${expected}.`);
    });
  }

  /** Parsing each edit means that a fault in an editor can never reach the disk as a broken file. */
  private take(text: string): void {
    this.root = this.format.parse(text, `${this.name}, as popask would have edited it`);
    this.text = text;
  }
}
