// Runs the hub's bundle once and saves the code that V8 compiled for it. Part of the build.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { cacheFileOf, loadBundle } from "../dist/code-cache.cjs";

const bundle = join(process.cwd(), "dist", "serve.cjs");
const home = mkdtempSync(join(tmpdir(), "popask-build-"));
const { exports, script } = loadBundle(bundle);
// This builds the whole app and lets it warm up. It listens on nothing.
await exports.serve(home, { number: 0, port: 0, secret: "" }, () => {}, false);
await delay(100);
writeFileSync(cacheFileOf(bundle), script.createCachedData());
rmSync(home, { recursive: true });
process.exit(0);
