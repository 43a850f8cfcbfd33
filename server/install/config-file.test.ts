import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ConfigFile } from "./config-file.ts";

vi.mock("node:fs", { spy: true });

let folder: string;
let name: string;

beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), "popask-test-"));
  name = join(folder, "settings.json");
});

afterEach(() => fs.rmSync(folder, { recursive: true }));

function add(value = 1) {
  const file = new ConfigFile(name);
  file.merge(["servers", "popask"], { value });
  return file.save();
}

const BEFORE = '{\r\n  "é": 1\r\n}';
const AFTER = '{\r\n  "é": 1,\r\n  "servers": {\r\n    "popask": {\r\n      "value": 1\r\n    }\r\n  }\r\n}';

test.each([
  ["UTF-8", (text) => Buffer.from(text)],
  ["UTF-8 with a mark", (text) => Buffer.from(`\ufeff${text}`)],
])("%s with CRLF stays so", (_encoding, encode) => {
  fs.writeFileSync(name, encode(BEFORE));
  const backup = add();
  expect(fs.readFileSync(name)).toEqual(encode(AFTER));
  expect(fs.readFileSync(backup)).toEqual(encode(BEFORE));
});

test.each([
  ["little-endian", Buffer.from(`\ufeff${BEFORE}`, "utf16le")],
  ["big-endian", Buffer.from(`\ufeff${BEFORE}`, "utf16le").swap16()],
])("%s UTF-16 is saved as the UTF-8 that clients read, and backed up as it was", (_order, bytes) => {
  fs.writeFileSync(name, bytes);
  const backup = add();
  expect(fs.readFileSync(name, "utf8")).toBe(AFTER);
  expect(fs.readFileSync(backup)).toEqual(bytes);
});

test.each(["", " \n", Buffer.from("\ufeff\r\n", "utf16le"), '{"servers": null}'])("%j counts as empty", (content) => {
  fs.writeFileSync(name, content);
  add();
  expect(JSON.parse(fs.readFileSync(name, "utf8"))).toEqual({ servers: { popask: { value: 1 } } });
});

test("writes through a link, even one whose file is not there yet, and keeps the mode", () => {
  const target = join(folder, "dotfiles", "real.json");
  fs.symlinkSync("dotfiles/real.json", name);
  add(1);
  fs.chmodSync(target, 0o664);
  add(2);
  expect(fs.readlinkSync(name)).toBe("dotfiles/real.json");
  expect(JSON.parse(fs.readFileSync(target, "utf8")).servers.popask.value).toBe(2);
  expect(fs.statSync(target).mode & 0o777).toBe(0o664);
});

test("a backup is private, and never replaces an earlier one", () => {
  fs.writeFileSync(name, BEFORE);
  const backups = [add(1), add(2)];
  expect(backups.map((backup) => fs.readFileSync(backup, "utf8"))).toEqual([BEFORE, AFTER]);
  expect(fs.statSync(backups[0]).mode & 0o777).toBe(0o600);
});

test.each([
  ["[]", 0o644, "the whole file must be an object"],
  ['{"servers": []}', 0o644, "servers must be an object"],
  ['{"servers": {"popask": "x"}}', 0o644, "servers.popask must be an object"],
  [Buffer.from('{\n"é": 1}', "latin1"), 0o644, "line 2: this is not UTF-8"],
  ["```json\n{}\n```", 0o644, "line 1: invalid symbol. Remove the Markdown fence."],
  ['{\n"a":\u00a01}', 0o644, "line 2: invalid symbol. That line has a no-break space"],
  ["{}", 0o444, "read-only"],
])("%s with mode %d is left alone", (content, mode, message) => {
  fs.writeFileSync(name, content, { mode });
  expect(add).toThrow(message);
  expect(fs.readFileSync(name)).toEqual(Buffer.from(content));
  expect(fs.readdirSync(folder)).toEqual(["settings.json"]);
});

const { writeFileSync } = await vi.importActual("node:fs");

test.each([
  ["before saving starts", () => writeFileSync(name, BEFORE)],
  [
    "while the new version is being written",
    () =>
      vi
        .mocked(fs.writeFileSync)
        .mockImplementationOnce(writeFileSync)
        .mockImplementationOnce((...args) => {
          writeFileSync(...args);
          writeFileSync(name, BEFORE);
        }),
  ],
])("what the client saves %s is not lost", (_when, clientSaves) => {
  fs.writeFileSync(name, "{}");
  const file = new ConfigFile(name);
  file.merge(["a"], 1);
  clientSaves();
  expect(() => file.save()).toThrow("another program changed it");
  expect(fs.readFileSync(name, "utf8")).toBe(BEFORE);
  expect(fs.readdirSync(folder).filter((each) => each.endsWith(".tmp"))).toEqual([]);
});

test("a file is left alone while the client holds its lock, but not for a lock that a crash left", () => {
  fs.writeFileSync(name, BEFORE);
  fs.mkdirSync(`${name}.lock`);
  expect(add).toThrow("another program changed it");
  fs.utimesSync(`${name}.lock`, 0, 0);
  add();
  expect(fs.readFileSync(name, "utf8")).toBe(AFTER);
});
