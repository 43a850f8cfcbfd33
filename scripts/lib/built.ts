import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root, run, scriptArgs } from "./run.ts";

export type { PopaskHome, PopaskPage } from "../../server/playwright.ts";

/** Builds dist/, or exits. Output goes to stderr, leaving stdout to what follows. */
export function build(): void {
  if (!run(process.execPath, scriptArgs("build.ts"), { stdio: ["ignore", 2, 2] })) process.exit(1);
}

/** `popask/playwright` as built, with the types of its source, so that `tsc` needs no build. */
export function builtHelpers(dist = join(root, "dist")): Promise<typeof import("../../server/playwright.ts")> {
  return import(pathToFileURL(join(dist, "playwright.js")).href);
}
