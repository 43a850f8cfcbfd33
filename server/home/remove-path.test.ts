import { mkdirSync, mkdtempSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { removePath } from "./disk.ts";

test("a folder is removed whole, but not what a link in it points to", () => {
  const top = mkdtempSync(join(tmpdir(), "popask-remove-"));
  for (const folder of ["Größe/速", "kept"]) {
    mkdirSync(join(top, folder), { recursive: true });
    writeFileSync(join(top, folder, "file"), "");
  }
  symlinkSync(join(top, "kept"), join(top, "Größe/link"), "junction");
  removePath(join(top, "Größe"));
  removePath(join(top, "never there"));
  expect(readdirSync(top, { recursive: true })).toEqual(["kept", join("kept", "file")]);
  removePath(top);
});

test("nothing calls rmSync or cpSync, which some versions of Node get wrong on Windows", () => {
  const sources = readdirSync("server", { recursive: true }).filter((name) => /(?<!\.test)\.ts$/.test(name));
  expect(sources.filter((name) => /\b(rm|cp)Sync\(/.test(readFileSync(join("server", name), "utf8")))).toEqual([]);
});
