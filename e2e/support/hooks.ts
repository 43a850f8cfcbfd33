import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "./fixtures.ts";

const recordings = JSON.parse(readFileSync(join(import.meta.dirname, "../hook-inputs.json"), "utf8"));

export const test = base.extend({
  /** What a real host gave its hook, moved into this test's folder. */
  recorded: ({ folder }, use) => use(JSON.parse(JSON.stringify(recordings).replaceAll("/project", folder))),

  /** Runs the hook as its host would. `decision` is what it printed. */
  hook: ({ popask }, use) =>
    use((host, input, env = {}) => {
      const { child, done } = popask(["hook", host], {
        input: typeof input === "string" ? input : JSON.stringify(input),
        env,
      });
      const decision = done.then(({ code, stdout }) => {
        expect(code).toBe(0);
        return stdout === "" ? undefined : JSON.parse(stdout).hookSpecificOutput.decision;
      });
      return { child, done, decision };
    }),
});

/** What Claude Code gives the hook once the call that `input` asked about has run. */
export const finished = (input, more = {}) => ({
  ...input,
  hook_event_name: "PostToolUse",
  tool_response: {},
  ...more,
});
