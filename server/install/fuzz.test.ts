import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { InputError } from "../protocol/errors.ts";
import { ConfigFile } from "./config-file.ts";
import { isTable, startsWith, valueAt } from "./format.ts";

// Writes random settings in every style that a format allows, edits them, and compares with the same edits on the data.

const folder = mkdtempSync(join(tmpdir(), "popask-fuzz-"));
afterAll(() => rmSync(folder, { recursive: true }));

const key = fc.constantFrom("servers", "popask", "env", "a", "a.b", "x y", 'q"', "é", "1", "#", "constructor");
const awkward = ["", "a", '"', "'", '"""', "\\", "\n", "# no", "// no", "/*", "*/", "[x]", "]", "}", ",", "=", "😀"];
const text = fc.array(fc.constantFrom(...awkward), { maxLength: 3 }).map((parts) => parts.join(""));
const leaf = fc.oneof(text, fc.integer(), fc.boolean(), fc.array(text, { maxLength: 3 }));
const tableWith = (value) => fc.dictionary(key, value, { maxKeys: 3, noNullPrototype: true });
const settings = tableWith(fc.oneof(leaf, tableWith(fc.oneof(leaf, tableWith(leaf)))));
const edit = fc.record({
  path: fc.array(key, { minLength: 1, maxLength: 3 }),
  value: fc.option(fc.oneof(leaf, tableWith(leaf)), { nil: undefined, freq: 3 }),
});

/** Makes a file's choices of style, and remembers which setting each comment belongs to. */
class Style {
  comments = [];

  constructor(private readonly numbers) {
    this.lineEnd = this.pick("\n", "\r\n");
  }

  pick(...choices) {
    return choices[this.numbers.next().value % choices.length];
  }

  comment(path, start, end = "") {
    if (this.pick(true, false)) return "";
    const words = `note${this.comments.length}.`;
    this.comments.push({ path, words });
    return ` ${start} ${words} ${this.pick("", '"', "'", "]", "},", "a = 1")}${end}`;
  }
}

function jsonText(value, style, path = []) {
  if (!isTable(value)) return JSON.stringify(value);
  const gap = () =>
    style.pick(true, false)
      ? style.comment(path, "//", style.lineEnd)
      : style.comment(path, "/*", "*/") + style.pick("", " ", `${style.lineEnd}\t`);
  const members = Object.entries(value).map(
    ([name, inner]) => `${gap()}${JSON.stringify(name)}: ${jsonText(inner, style, [...path, name])}${gap()}`,
  );
  return `{${members.join(",")}${members.length > 0 ? style.pick("", ",") : ""}${gap()}}`;
}

function tomlKey(path, style) {
  const spell = (name) => style.pick(/^\w+$/.test(name) ? name : `'${name}'`, JSON.stringify(name));
  return path.map(spell).join(style.pick(".", " . "));
}

function tomlValue(value, style, path) {
  if (isTable(value)) {
    const pairs = Object.entries(value).map(
      ([name, inner]) => `${tomlKey([name], style)} = ${tomlValue(inner, style, [...path, name])}`,
    );
    return `{ ${pairs.join(", ")} }`;
  }
  if (Array.isArray(value)) {
    const item = (each) => `${tomlValue(each, style, path)},${style.comment(path, "#")}${style.lineEnd}`;
    return style.pick(true, false) ? JSON.stringify(value) : `[${value.map(item).join("")}]`;
  }
  const basic = JSON.stringify(value);
  if (typeof value !== "string") return basic;
  return style.pick(basic, `""${basic}""`, /['\n]/.test(value) ? basic : `'${value}'`);
}

/** The lines of a table's own keys, and then those of the tables inside it that have a header. */
function tomlLines(table, style, header = []) {
  const [own, headed] = [[], []];
  const add = (keys, value) => {
    const path = [...header, ...keys];
    const form = isTable(value) ? style.pick("inline", "dotted", "header") : "inline";
    if (form === "header" && keys.length === 1) {
      headed.push("", style.comment([], "#"), `[${tomlKey(path, style)}]${style.comment(path, "#")}`);
      headed.push(...tomlLines(value, style, path));
    } else if (form === "dotted" && Object.keys(value).length > 0) {
      for (const [name, inner] of Object.entries(value)) add([...keys, name], inner);
    } else {
      own.push(`${tomlKey(keys, style)} = ${tomlValue(value, style, path)}${style.comment(path, "#")}`);
    }
  };
  for (const [name, value] of Object.entries(table)) add([name], value);
  return [...own, ...headed];
}

const writers = {
  json: jsonText,
  toml: (value, style) => tomlLines(value, style).join(style.lineEnd) + style.pick("", style.lineEnd),
};

/** Every value that is not a table, by its path. An empty table is left out, since TOML may drop one. */
function leavesOf(value, path = []) {
  if (!isTable(value)) return value === undefined ? [] : [{ path, value }];
  return Object.entries(value).flatMap(([name, inner]) => leavesOf(inner, [...path, name]));
}

const byPath = (leaves) => Object.fromEntries(leaves.map(({ path, value }) => [JSON.stringify(path), value]));

test.each(["json", "toml"])("editing %s changes what is asked, and keeps every other setting and comment", (format) => {
  const name = join(folder, `settings.${format}`);
  const edits = fc.array(edit, { minLength: 1, maxLength: 4 });
  const property = fc.property(settings, edits, fc.infiniteStream(fc.nat(5)), (before, edits, numbers) => {
    const style = new Style(numbers);
    writeFileSync(name, writers[format](before, style));
    const file = new ConfigFile(name);
    let [expected, comments] = [leavesOf(before), style.comments];
    for (const { path, value } of edits) {
      const isInTheWay = (setting) =>
        startsWith(path, setting.path) && (isTable(value) || setting.path.length < path.length);
      const wouldDrop = value !== undefined && expected.some(isInTheWay);
      const replacesTable = leavesOf(value, path).some((added) => isTable(file.get(added.path)));
      try {
        if (value === undefined) file.remove(path);
        else file.merge(path, value);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect(wouldDrop || replacesTable, error.message).toBe(true);
        return;
      }
      expect(wouldDrop).toBe(false);
      const added = leavesOf(value, path);
      const replaced = value === undefined ? [path] : added.map((setting) => setting.path);
      const stays = (each) => !replaced.some((gone) => startsWith(each.path, gone));
      [expected, comments] = [[...expected.filter(stays), ...added], comments.filter(stays)];
    }
    const backup = file.save();
    if (backup) rmSync(backup);
    const after = readFileSync(name, "utf8");
    expect(byPath(leavesOf(valueAt(file.format.parse(after, name), [])))).toEqual(byPath(expected));
    for (const { words } of comments) expect(after).toContain(words);
  });
  fc.assert(property, { numRuns: 2000 });
});

test.each(["json", "toml"])(
  "a damaged %s file is edited or refused by name, and never crashes the editor",
  (format) => {
    const name = join(folder, `damaged.${format}`);
    const damage = fc.tuple(fc.nat(), fc.nat(3), fc.constantFrom(...awkward, "\r", "\0", "{", "[["));
    const property = fc.property(
      settings,
      damage,
      fc.infiniteStream(fc.nat(5)),
      (before, [at, cut, insert], numbers) => {
        const sound = writers[format](before, new Style(numbers));
        const place = at % (sound.length + 1);
        writeFileSync(name, sound.slice(0, place) + insert + sound.slice(place + cut));
        try {
          const file = new ConfigFile(name);
          file.merge(["servers", "popask"], { command: "node" });
          expect(file.get(["servers", "popask", "command"])).toBe("node");
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          expect(error.message).toContain(name);
          expect(error.message).not.toContain("as popask would have edited it");
        }
      },
    );
    fc.assert(property, { numRuns: 2000 });
  },
);
