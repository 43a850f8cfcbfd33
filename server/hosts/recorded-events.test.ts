import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { readPrompt as readClaude } from "./claude-code/prompts.ts";
import { HOSTS } from "./index.ts";
import { readPrompt as readOpencode } from "./opencode/prompts.ts";

const { events, claude } = JSON.parse(readFileSync(join(import.meta.dirname, "../../e2e/hook-inputs.json"), "utf8"));
const hookOf = (host) => HOSTS.find(({ name }) => name === host).hook;
const read = (host, name) => hookOf(host).read(events[host][name], true);

beforeEach(() => vi.stubEnv("CLAUDE_CODE_ENTRYPOINT", "cli"));
afterEach(() => vi.unstubAllEnvs());

test.each(Object.keys(events))("%s tells of a typed prompt and of its turn's end", (host) => {
  expect(read(host, "typed")).toMatchObject({
    session: expect.any(String),
    change: { type: "prompt", text: "Set up the project." },
  });
  expect(read(host, "stop").change).toMatchObject({ type: "stop", message: expect.stringMatching(/\w/) });
});

test.each(["claude-code", "codex"])("in %s a typed prompt takes what is queued, and a wake-up does not", (host) => {
  expect(read(host, "typed").output).toBeDefined();
  expect(read(host, "woken")).toMatchObject({ change: { type: "prompt", text: undefined }, output: undefined });
});

test.each([
  ["claude-code", "start", { type: "start", isNewProcess: true }],
  ["claude-code", "clear", { type: "start", isNewProcess: false }],
  ["claude-code", "failure", { type: "stop", failed: true, message: "API Error: 400 The scripted model refuses." }],
  ["claude-code", "end", { type: "end" }],
  ["codex", "start", { type: "start", isNewProcess: true }],
  ["gemini", "start", { type: "start", isNewProcess: true }],
  ["opencode", "end", { type: "end" }],
])("%s: %s changes the session", (host, name, change) => {
  expect(read(host, name).change).toEqual(change);
});

test("a turn with background tasks only awaits them", () => {
  const stop = { ...events["claude-code"].stop, background_tasks: [{ id: "b1" }] };
  expect(hookOf("claude-code").read(stop, true).change.awaitsBackground).toBe(true);
});

test("in print mode there is no prompt, no session and no wake-up", () => {
  vi.stubEnv("CLAUDE_CODE_ENTRYPOINT", "sdk-cli");
  expect(hookOf("claude-code").isPrompt(claude.command)).toBe(false);
  for (const name of ["start", "typed", "stop"]) expect(read("claude-code", name)?.change).toBeUndefined();
});

test("a failed tool ends its call, and can carry words", () => {
  expect(read("claude-code", "failedTool")).toMatchObject({ callEnd: { end: "ran" }, output: expect.any(Function) });
});

test("a subagent's prompt is not in the terminal", async () => {
  expect(await readClaude(events["claude-code"].subagentCommand)).toMatchObject({ inTerminal: false });
});

test("opencode 2's command and edit show as such", () => {
  expect(readOpencode(events.opencode.shellIn2).spec).toMatchObject({ title: "Run: touch mark1" });
  const { spec } = readOpencode(events.opencode.editIn2);
  expect(spec).toMatchObject({
    title: "Change mark6?",
    preview: { format: "diff", body: expect.stringContaining("+one") },
  });
});
