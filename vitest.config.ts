import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const files = ["server", "web"].flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".test.ts"))
    .map((name) => `${folder}/${name.replaceAll("\\", "/")}`),
);

/** A file that replaces modules, timers or globals needs a process of its own. Sharing one halves the time of the rest. */
const altersItsProcess = (file: string) => /\bvi\.|process\.env|globalThis/.test(readFileSync(file, "utf8"));
const isolated = files.filter(altersItsProcess);

const common = { setupFiles: "scripts/lib/fuzz-seed.ts", testTimeout: 60_000 };

export default defineConfig({
  test: {
    globalSetup: "scripts/lib/temporary-folder.ts",
    // The default leaves one core idle, and the slowest files spend much of their time waiting for git or the disk.
    maxWorkers: availableParallelism() + 1,
    projects: [
      { test: { ...common, name: "shared", include: files, exclude: isolated, isolate: false } },
      { test: { ...common, name: "isolated", include: isolated } },
    ],
  },
});
