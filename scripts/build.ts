import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { createBuilder } from "vite";
import { root, runBin } from "./lib/run.ts";

const dist = join(root, "dist");

/** Copies a declaration file into dist/types, with each one that it imports. */
function copyDeclaration(from: string, name: string, copied = new Set<string>()): void {
  if (copied.has(name)) return;
  copied.add(name);
  const text = readFileSync(join(from, `${name}.d.ts`), "utf8");
  // Every other package is bundled, so a user would not have its types.
  const [, foreign] = /(?:from |import\()"(?!\.|playwright-core|node:)([^"]+)"/.exec(text) ?? [];
  if (foreign) throw new Error(`The public types reach ${foreign} through server/${name}.ts.`);
  const target = join(dist, "types", `${name}.d.ts`);
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(target, text.replace(/"(\.[^"]+)\.ts"/g, '"$1.js"'));
  for (const [, path = ""] of text.matchAll(/"(\.[^"]+)\.ts"/g))
    copyDeclaration(from, join(dirname(name), path), copied);
}

/** The declarations of the two entry points. */
function writeTypes() {
  const all = mkdtempSync(join(tmpdir(), "popask-types-"));
  const flags = [
    "--noEmit",
    "false",
    "--noCheck",
    "--declaration",
    "--emitDeclarationOnly",
    "--rootDir",
    ".",
    "--outDir",
    all,
  ];
  try {
    if (!runBin("typescript", "tsc", flags)) throw new Error("tsc could not write the declarations.");
    for (const name of ["index", "playwright"]) copyDeclaration(join(all, "server"), name);
  } finally {
    rmSync(all, { recursive: true });
  }
}

/** A map is larger than its bundle, and is read only after a fault. */
function compressSourceMaps(): void {
  for (const name of readdirSync(dist).filter((name) => name.endsWith(".map"))) {
    writeFileSync(join(dist, `${name}.gz`), gzipSync(readFileSync(join(dist, name))));
    rmSync(join(dist, name));
  }
}

rmSync(dist, { recursive: true, force: true });
const builder = await createBuilder({ configFile: join(root, "vite.config.ts"), logLevel: "warn" });
await builder.buildApp();
compressSourceMaps();
chmodSync(join(dist, "cli.js"), 0o755);
// The `open` library runs this script from beside its own code, on a Linux that has no xdg-open.
copyFileSync(join(root, "node_modules", "open", "xdg-open"), join(dist, "xdg-open"));
writeTypes();
