import { mkdirSync, mkdtempSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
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
