import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { applyPatch } from "diff";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { readPrompt as readClaude } from "./claude-code/prompts.ts";
import { asUnifiedDiff, readPrompt as readCodex } from "./codex/prompts.ts";
import { HOSTS } from "./index.ts";
import { readPrompt as readOpencode } from "./opencode/prompts.ts";

const folder = mkdtempSync(join(tmpdir(), "popask-unit-"));
afterAll(() => rmSync(folder, { recursive: true }));

const recorded = JSON.parse(readFileSync(join(import.meta.dirname, "../../e2e/hook-inputs.json"), "utf8"));
const noChoices = { mode: 0, rules: [] };
const claude = (tool_name, tool_input, more = {}) =>
  readClaude({ ...recorded.claude.command, cwd: folder, tool_name, tool_input, ...more });

test.each([
  ["a\nb\nc\n", { old_string: "b", new_string: "$& $1" }, "a\n$& $1\nc\n"],
  ["a\r\nb\r\nc\r\n", { old_string: "a\nb", new_string: "x\ny" }, "x\r\ny\r\nc\r\n"],
  ["b\nb\n", { old_string: "b", new_string: "c", replace_all: true }, "c\nc\n"],
  ["old\n", { content: "new" }, "new"],
])("a change to %j shows as the diff that it makes", async (before, change, after) => {
  writeFileSync(join(folder, "file"), before);
  const { spec } = await claude(change.content ? "Write" : "Edit", { file_path: join(folder, "file"), ...change });
  expect(spec).toMatchObject({ title: "Change file?", editable: false, preview: { format: "diff" } });
  expect(applyPatch(before, spec.preview.body, { autoConvertLineEndings: false })).toBe(after);
});

test.each(["b\nb\n", "none\n", Buffer.from([0x62, 0xff])])(
  "an edit of %j has no true diff, so its input shows",
  async (before) => {
    writeFileSync(join(folder, "file"), before);
    const { spec } = await claude("Edit", { file_path: "file", old_string: "b", new_string: "c\nd" });
    expect(spec.preview).toEqual({ format: "text", body: "file_path: file\nold_string: b\nnew_string:\n    c\n    d" });
  },
);

test("a file outside the folder shows its whole path, and no field of a command is hidden", async () => {
  expect((await claude("Write", { file_path: "../no-such-file", content: "x" })).spec.title).toContain(tmpdir());
  const { details } = await claude(
    "Bash",
    { command: "ls", dangerouslyDisableSandbox: true, later: [1] },
    { agent_id: "a7" },
  );
  expect(details.map(({ label }) => label)).toEqual(["Subagent", "Folder", "Runs outside the sandbox", "later"]);
});

test.skipIf(process.platform === "win32")("a write through a link names the file that it lands in", async () => {
  const [cwd, outside] = [join(folder, "project"), realpathSync(folder)];
  mkdirSync(cwd);
  writeFileSync(join(outside, "target"), "old");
  symlinkSync("../target", join(cwd, "link"));
  symlinkSync("../missing", join(cwd, "dangling"));
  symlinkSync("..", join(cwd, "up"));
  for (const [file_path, title] of [
    ["link", `Change ${outside}/target?`],
    ["dangling", `Create ${outside}/missing?`],
    ["up/new/file", `Create ${outside}/new/file?`],
  ]) {
    const { spec, details } = await claude("Write", { file_path, content: "new" }, { cwd });
    expect([spec.title, details.at(-1)]).toEqual([title, { label: "Through a link", text: file_path }]);
  }
});

test.each([
  ["Bash", { command: "deploy s3cret", description: "Deploy the site" }, 'your Bash call "Deploy the site"'],
  [
    "Bash",
    { command: "deploy s3cret", description: "Run deploy s3cret" },
    "your latest Bash call that needed permission",
  ],
  ["Bash", { command: "deploy s3cret" }, "your latest Bash call that needed permission"],
  ["Write", { file_path: "notes", content: "s3cret" }, "your Write call for notes"],
])("a message names the %s call %j without its secrets", async (tool, input, name) => {
  expect((await claude(tool, input)).callName).toBe(name);
});

test("only a rule that can be spelled out in full is offered", async () => {
  const rule = { type: "addRules", behavior: "allow", rules: [{ toolName: "WebFetch" }], destination: "userSettings" };
  const bypass = { type: "setMode", mode: "bypassPermissions", destination: "session" };
  const prompt = await claude("WebFetch", {}, { permission_suggestions: [bypass, { ...rule, also: "more" }, rule] });
  expect(prompt.rules).toEqual(["WebFetch in every project"]);
  const { decision } = prompt.decision({ status: "approved" }, { mode: 0, rules: [0] }).hookSpecificOutput;
  expect(decision.updatedPermissions).toEqual([rule]);
});

test("several questions make a form, and answers that the model supplied are dropped", async () => {
  const [first] = recorded.claude.question.tool_input.questions;
  const questions = [first, { ...first, question: "Checks?", multiSelect: true }];
  const supplied = { answers: { "Checks?": "None" }, annotations: { "Checks?": { notes: "Skip them" } } };
  const prompt = await claude("AskUserQuestion", { questions, ...supplied }, { transcript_path: undefined });
  expect(prompt.spec.questions.map(({ type }) => type)).toEqual(["choice", "multi_choice"]);
  const result = { status: "answered", answers: [{ value: "Redis, please" }, { value: ["a, b", "c"] }] };
  expect(prompt.decision(result, noChoices).hookSpecificOutput.decision.updatedInput).toEqual({
    questions,
    answers: { "Which database?": "Redis, please", "Checks?": '"a, b", c' },
  });
});

test("a skipped plan question is rejected, since opencode takes any other reply for a yes", () => {
  writeFileSync(join(folder, "plan.md"), "# The plan");
  const options = [{ label: "Yes" }, { label: "No" }];
  const questions = [{ question: "Plan at plan.md is complete. Switch?", options, custom: false }];
  const properties = { id: "que_1", sessionID: "s", questions };
  const prompt = readOpencode({ type: "question.asked", directory: folder, properties });
  expect(prompt.spec).toMatchObject({ description: "# The plan", allow_other: false, allow_comments: false });
  expect(prompt.decision({ status: "skipped", comments: "Later" }, noChoices)).toEqual({
    url: "/question/que_1/reject",
  });
});

test("Codex's patch keeps every changed line, and names each file", () => {
  const patch =
    "*** Begin Patch\n*** Update File: a\n*** Move to: b\n@@ def f\n-x\n+*** Delete File: y\n*** Delete File: c\n*** End Patch";
  expect(asUnifiedDiff(patch)).toMatch(
    /rename to b\n.*\n-x\n\+\*\*\* Delete File: y\ndiff --git a\/c b\/c\ndeleted file/s,
  );
});

/** A recording with one value, at any depth, swapped for noise. */
function spoil(value, path, noise) {
  const keys = typeof value === "object" && value !== null ? Object.keys(value) : [];
  if (path.length === 0 || keys.length === 0) return noise;
  const key = keys[path[0] % keys.length];
  return Object.assign(structuredClone(value), { [key]: spoil(value[key], path.slice(1), noise) });
}

test.each([
  ["claude-code", recorded.claude, readClaude],
  ["codex", recorded.codex, readCodex],
  ["opencode", recorded.opencode, readOpencode],
])("spoiled input from %s is refused or shown, and a refusal never reads as consent", async (name, inputs, read) => {
  const { hook } = HOSTS.find((host) => host.name === name);
  const samples = Object.values(inputs).map((input) => ({ ...input, directory: folder, transcript_path: null }));
  const path = fc.array(fc.nat(20), { minLength: 1, maxLength: 5 });
  const property = fc.asyncProperty(fc.constantFrom(...samples), path, fc.jsonValue(), async (sample, at, noise) => {
    const input = { ...spoil(sample, at, noise), transcript_path: null };
    hook.read?.(input);
    const prompt = await (async () => read(input))().catch((error) => {
      expect(error.name).toBe("ZodError");
    });
    if (!prompt) return;
    const status = prompt.topic === "question" ? "skipped" : "rejected";
    expect(JSON.stringify(prompt.decision({ status }, noChoices))).toMatch(/"deny"|reject"/);
  });
  await fc.assert(property, { numRuns: 400 });
});

test.each([
  ["Bash", { command: "npm run\n  lint `x` \u202e" }, "Run: npm run lint \u02cbx\u02cb \ufffd"],
  ["Bash", { command: "x".repeat(200) }, `Run: ${"x".repeat(80)}…`],
  ["ExitPlanMode", { plan: "Intro\n\n## Move to `pnpm`\n" }, "Move to `pnpm`"],
  ["ExitPlanMode", { plan: "1. Add tests" }, "Go ahead with this plan?"],
])("the title of %s %j names what is asked", async (tool, input, title) => {
  expect((await claude(tool, input)).spec.title).toBe(title);
});

test("a plan goes on in the mode from before, unless another is picked", async () => {
  const { decision } = await claude("ExitPlanMode", { plan: "Do it" });
  const modeSet = (mode) => decision({ status: "approved" }, { mode, rules: [] }).hookSpecificOutput.decision;
  expect(modeSet(0).updatedPermissions).toBeUndefined();
  expect(modeSet(2).updatedPermissions).toMatchObject([{ mode: "acceptEdits" }]);
});

test("a lone question keeps its header", async () => {
  expect((await readClaude(recorded.claude.question)).details).toEqual([{ label: "About", text: "Database" }]);
});

test("one comment on several questions is filed under each, as being about all", async () => {
  const questions = ["A?", "B?"].map((question) => ({ question, options: [{ label: "x" }] }));
  const { decision } = await claude("AskUserQuestion", { questions });
  const result = { status: "answered", answers: [{ value: "x" }, { value: "x" }], comments: "Be quick" };
  const note = { notes: "On all of these questions together: Be quick" };
  expect(decision(result, noChoices).hookSpecificOutput.decision.updatedInput.annotations).toEqual({
    "A?": note,
    "B?": note,
  });
});

test("Codex's network approval is no command", async () => {
  const tool_input = { command: "curl https://example.com", description: "network-access example.com" };
  const { spec, details } = await readCodex({ ...recorded.codex.command, tool_input });
  expect(spec).toMatchObject({ title: "Allow network access to example.com?", preview: { body: "example.com" } });
  expect(details).toContainEqual({ label: "Asked by", text: "curl https://example.com" });
});

test.each([
  [["user", "auto_review"], false],
  [["auto_review", "user"], true],
])("with Codex's reviewer set to %j in its turns so far, a prompt gets a card: %s", async (reviewers, hasCard) => {
  const transcript_path = join(folder, "rollout.jsonl");
  const turns = reviewers.map((approvals_reviewer) => ({ type: "turn_context", payload: { approvals_reviewer } }));
  writeFileSync(transcript_path, turns.map((turn) => JSON.stringify(turn)).join("\n"));
  expect((await readCodex({ ...recorded.codex.command, transcript_path })) !== undefined).toBe(hasCard);
});

test.each([
  [1, [{ filePath: join(folder, "a.ts"), movePath: join(folder, "lib/b.ts") }]],
  [2, [{ patch: `--- ${join(folder, "a.ts")}\n+++ ${join(folder, "a.ts")}\n`, file: "lib/b.ts" }]],
])("a patch of opencode %i that moves a file names where to", (_line, files) => {
  const metadata = { diff: "--- a.ts\n+++ a.ts\n@@ -1 +1 @@\n-a\n+b\n", files };
  const properties = { id: "p", sessionID: "s", permission: "edit", patterns: ["a.ts"], metadata };
  const { details } = readOpencode({ type: "permission.asked", directory: folder, properties });
  expect(details).toContainEqual({ label: "Moves a.ts to", text: "lib/b.ts" });
});

test("backticks in a file's name stay visible in the title of a write", async () => {
  const { spec } = await claude("Write", { file_path: "a`b`.txt", content: "x" });
  expect(spec.title).toBe("Create a\u02cbb\u02cb.txt?");
});
