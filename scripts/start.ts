import { build } from "./lib/built.ts";
import { run } from "./lib/run.ts";

build();
process.exitCode = run(process.execPath, ["dist/cli.js", "demo"]) ? 0 : 1;
