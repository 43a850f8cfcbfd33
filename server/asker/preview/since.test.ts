import * as fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDiff } from "../../../web/card/diff/parser/parse.ts";
import { withPreview } from "./source.ts";
import { commit, git, outside, project, useRepository, write } from "./test-repository.js";

useRepository();

const readAfter = (earlier, what, boundary = project) =>
  withPreview(
    {},
    { directory: boundary, boundary, git: what },
    { earlier: earlier && { ...earlier.snapshot, id: "r" } },
  );

const FILES = ["a", "b", "src/c", "src/d", "é"];
const numbered = (name) => Array.from({ length: 30 }, (_line, index) => `${name} ${index}\n`).join("");
const edit = fc.record({ file: fc.constantFrom(...FILES), line: fc.nat(29), does: fc.nat(7) });
const STEPS = ["working", "staged", "commit", "amend", "rebase"];

/** Each step edits some files, puts the edits somewhere, and names what an agent would then ask to have reviewed. */
function play(step, edits, round) {
  if (step === "rebase") {
    commit();
    git("checkout", "main");
    commit({ a: `upstream ${round}\n${fs.readFileSync(join(project, "a"))}`, [`upstream${round}`]: `${round}\n` });
    git("rebase", "-X", "theirs", "main", "feature");
  }
  for (const { file, line, does } of edits) {
    const path = join(project, file);
    const lines = (fs.existsSync(path) ? fs.readFileSync(path, "utf8") : numbered(file)).split(/(?<=\n)/);
    write(file, lines.toSpliced(line, does % 2, `round ${round}\n`).join(""));
    if (does === 6 && file !== "a") fs.rmSync(path);
    if (does === 7 && file !== "a") fs.renameSync(path, `${path}${round}`);
  }
  write("always", `${round}\n`);
  if (step === "staged") git("add", "-A");
  else if (step !== "working") commit();
  if (step === "amend" && git("rev-list", "--count", "main..") > 1) {
    git("reset", "--soft", "HEAD^");
    git("commit", "--amend", "--no-edit");
  }
  return { working: "working", staged: "staged", rebase: "main...HEAD" }[step] ?? "HEAD^!";
}

test("in seeded histories, the changes since the last round are those that git finds between the two trees", async () => {
  commit(Object.fromEntries(FILES.map((name) => [name, numbered(name)])));
  git("checkout", "-b", "feature");
  // A second repository records each round's tree, so that the first one holds no more than it would.
  const witness = (...args) => git("--git-dir=../witness", "--work-tree=.", "-c", "core.quotePath=false", ...args);
  git("init", "--bare", "../witness");
  const steps = [...STEPS, ...fc.sample(fc.constantFrom(...STEPS), 8)];
  const edits = fc.sample(fc.array(edit, { maxLength: 3 }), steps.length);
  const shown = new Set();
  let [earlier, earlierTree] = [];
  for (const [round, step] of steps.entries()) {
    const spec = await readAfter(earlier, play(step, edits[round], round));
    witness("add", "-A");
    const tree = witness("write-tree").trim();
    for (const { path } of spec.snapshot.files) shown.add(path);
    if (earlier) {
      const { diff, otherFiles } = spec.snapshot.since;
      const changed = witness("diff", "--name-only", "--no-renames", earlierTree, tree).trim().split("\n");
      expect(diff, step).toBe(witness("diff", "--full-index", "-M", earlierTree, tree, "--", ...shown));
      expect(otherFiles, step).toBe(changed.filter((path) => !shown.has(path)).length);
    }
    [earlier, earlierTree] = [spec, tree];
  }
});

test("rounds are compared in a project that is one folder of its repository", async () => {
  commit({ "app/a": "1\n", out: "1\n" });
  write("app/a", "2\n");
  const first = await readAfter(undefined, "working", join(project, "app"));
  for (const name of ["app/a", "out"]) write(name, "3\n");
  const { since } = (await readAfter(first, "working", join(project, "app"))).snapshot;
  expect(since.diff).toMatch(/^diff --git a\/a b\/a\n.*-2\n\+3\n$/s);
});

test("rounds are compared in a partial clone, which fetches nothing", async () => {
  commit({ a: "1\n" });
  git("config", "uploadpack.allowFilter", "true");
  git("clone", "--no-local", "--filter=blob:none", ".", "../partial");
  write("../partial/new", "1\n");
  const first = await readAfter(undefined, "working", join(outside, "partial"));
  write("../partial/new", "2\n");
  expect((await readAfter(first, "working", join(outside, "partial"))).snapshot.since.diff).toContain("-1\n+2");
});

test("a file whose earlier version is lost is named, and is not compared", async () => {
  write("new.bin", "\0one");
  write("same.bin", "\0same");
  const first = await readAfter(undefined, "working");
  write("new.bin", "now text\n");
  expect(parseDiff((await readAfter(first, "working")).snapshot.since.diff)).toMatchObject([
    { path: "new.bin", leftOut: expect.stringContaining("was not kept"), lines: [] },
  ]);
});

test("rounds are not compared when git has lost the earlier one's commit", async () => {
  write("new", "1\n");
  const lost = { snapshot: { base: "1".repeat(40), files: [] } };
  expect((await readAfter(lost, "working")).snapshot.since).toBeUndefined();
});
