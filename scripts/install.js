// Installs the dependencies, unless they are there. It runs on a fresh clone, so it is JavaScript and needs only Node.

import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";

const modifiedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modifiedAt("node_modules/.package-lock.json") < modifiedAt("package-lock.json")) {
  const npm = process.env.npm_execpath ? [process.execPath, process.env.npm_execpath] : ["npm"];
  // A global install of popask passes its settings down to this one.
  const here = ["--global=false", "--location=project"];
  const [command, ...args] = [...npm, "ci", ...here, "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
  // Stdout is left to the script that follows.
  process.exitCode = spawnSync(command, args, { stdio: ["ignore", 2, 2] }).status ?? 1;
}
