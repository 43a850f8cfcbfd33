import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { totalsOf } from "../../../web/card/diff/parser/model.ts";
import { parseDiff } from "../../../web/card/diff/parser/parse.ts";
import { compareWithSource, withPreview } from "./source.ts";

let [outside, project] = [];

const git = (...args) =>
  execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], {
    cwd: project,
    stdio: "pipe",
  }).toString();

function write(name, content) {
  fs.mkdirSync(dirname(join(project, name)), { recursive: true });
  fs.writeFileSync(join(project, name), content);
}

function commit(files = {}) {
  for (const [name, content] of Object.entries(files)) write(name, content);
  git("add", "-A");
  git("commit", "--allow-empty", "-m", "Change\n\n- a point");
}

const read = (from, boundary = project) => withPreview({}, { directory: project, boundary, ...from });
const filesIn = async (...args) => parseDiff((await read(...args)).preview.body).map(({ path }) => path);

beforeEach(() => {
  outside = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "popask-test-")));
  project = join(outside, "project");
  fs.mkdirSync(project);
  fs.writeFileSync(join(outside, "secret"), "hidden words");
  vi.stubEnv("GIT_CONFIG_GLOBAL", join(outside, "no-config"));
  git("init", "-b", "main");
});

afterEach(() => {
  vi.unstubAllEnvs();
  fs.rmSync(outside, { recursive: true });
});

const NAMES = ["a.txt", "b/c.sql", "with space.md", "café 日本.ts", 'quo"te', "a/b/x b/y", "tab\there", "-dash"];
const LINES = [
  "one",
  "two",
  "",
  "-- old",
  "++ new",
  "-- a/x",
  "++ b/x",
  "@@ -1 +1 @@",
  "diff --git a/x b/x",
  "dos\r",
  "- ",
];
const content = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.array(fc.constantFrom(...LINES), { maxLength: 30, size: "max" }).map((lines) => lines.join("\n")),
  },
  { weight: 1, arbitrary: fc.nat().map((n) => `\0binary ${n}`) },
);
const tree = fc.dictionary(fc.constantFrom(...NAMES), content, { minKeys: 3 });

/** Each file's path and counts, as git reckons them. */
function numstat(...args) {
  const entries = git("diff", "--numstat", "-z", "-M", ...args).matchAll(
    /([\d-]+)\t([\d-]+)\t(?:\0[^\0]+\0)?([^\0]+)\0/g,
  );
  return Object.fromEntries([...entries].map(([, added, removed, path]) => [path, [+added || 0, +removed || 0]]));
}

function counted(diff) {
  const sections = parseDiff(diff);
  const countsOf = (path) => Object.values(totalsOf(sections.filter((each) => each.path === path))).slice(1);
  return Object.fromEntries(sections.flatMap(({ path }) => (path === undefined ? [] : [[path, countsOf(path)]])));
}

test.skipIf(process.platform === "win32")("generated changes are counted as git counts them", async () => {
  commit({ moving: "a file\nthat moves\n", link: "a file\n" });
  for (const [round, files] of fc.sample(tree, { numRuns: 12 }).entries()) {
    for (const name of NAMES) fs.rmSync(join(project, name), { force: true });
    for (const [name, text] of Object.entries(files)) write(name, text);
    if (round % 3 === 0) fs.chmodSync(join(project, Object.keys(files)[0]), 0o755);
    if (round === 4) fs.rmSync(join(project, "link"));
    if (round === 4) fs.symlinkSync("../secret", join(project, "link"));
    if (round === 6) git("mv", "moving", "moved here");
    const working = (await read({ git: "working" })).preview.body;
    git("add", "-A");
    const expected = numstat("--cached");
    expect(counted((await read({ git: "staged" })).preview.body)).toEqual(expected);
    // Git finds no rename onto a file that it does not track yet.
    if (!git("diff", "--cached", "--summary").includes("rename"))
      expect(working).toBe((await read({ git: "staged" })).preview.body);
    commit();
    expect(counted((await read({ git: "HEAD~1..HEAD" })).preview.body)).toEqual(expected);
    for (const flags of [["-U0"], ["--no-prefix"], ["--binary"], ["--stat", "--raw", "-p"]])
      expect(counted(git("show", ...flags)), flags[0]).toEqual(expected);
    expect(counted(git("format-patch", "-1", "--stdout"))).toEqual(expected);
  }
});

test("ranges are read as git reads them", async () => {
  write("first", "1\n");
  expect(await filesIn({ git: "working" })).toEqual(["first"]);
  commit();
  git("checkout", "-b", "side");
  commit({ side: "2\n" });
  git("checkout", "main");
  commit({ main: "3\n" });
  write("loose", "4\n");
  expect(await filesIn({ git: "main..side" })).toEqual(["main", "side"]);
  expect(await filesIn({ git: "main...side" })).toEqual(["side"]);
  expect(await filesIn({ git: "main~1^!" })).toEqual(["first"]);
  expect(await filesIn({ git: "HEAD~1" })).toEqual(["loose", "main"]);
});

test("nothing that the repository configures is run, and a revision is never an option", async () => {
  commit({ "f.txt": "one\n", ".gitattributes": "*.txt filter=my.own diff=mine\n" });
  const [program, trace] = [join(project, ".git/hooks/post-index-change"), join(outside, "ran")];
  fs.mkdirSync(dirname(program), { recursive: true });
  fs.writeFileSync(program, `#!/bin/sh\ntouch '${trace}'\n`, { mode: 0o755 });
  const settings = "diff.external diff.mine.command diff.mine.textconv filter.my.own.clean core.fsmonitor core.pager";
  for (const setting of settings.split(" ")) git("config", setting, program);
  git("config", "filter.my.own.required", "true");
  write("f.txt", "two\n");
  write("new.txt", "three\n");
  expect((await read({ git: "working" })).preview.body).toMatch(/-one\n\+two\n.*\+three/s);
  for (const revision of [`--output=${trace}`, `HEAD..--output=${trace}`, `HEAD --output=${trace}`, "HEAD:f.txt"])
    await expect(read({ git: revision })).rejects.toThrow("is not a revision");
  expect(fs.existsSync(trace)).toBe(false);
});

test("nothing outside the project is read", async () => {
  fs.symlinkSync(join(outside, "secret"), join(project, "link"));
  for (const path of ["../secret", "../missing", "link", join(outside, "secret")])
    await expect(read({ path })).rejects.toThrow("is outside the project");
  await expect(read({ git: "working", directory: outside })).rejects.toThrow("is outside the project");
  expect((await read({ git: "working" })).preview.body).not.toContain("hidden words");

  commit({ "app/in": "1\n", out: "1\n" });
  for (const name of ["app/in", "out", "new"]) write(name, "2\n");
  const app = join(project, "app");
  expect(await filesIn({ git: "working", directory: app }, app)).toEqual(["in"]);

  vi.stubEnv("HOME", project);
  for (const boundary of ["/", project]) await expect(read({ path: "out" }, boundary)).rejects.toThrow("refused here");
});

test("each way to have nothing to show has its own error", async () => {
  commit({ empty: "", binary: "a\0b" });
  const errors = { empty: "is empty", binary: "is a binary file", gone: "does not exist", ".git": "is not a file" };
  for (const [path, error] of Object.entries(errors)) await expect(read({ path })).rejects.toThrow(error);
  await expect(read({ git: "staged" })).rejects.toThrow("no changes staged");
  write("large", "a line\n".repeat(700_000));
  for (const from of [{ git: "working" }, { path: "large" }]) await expect(read(from)).rejects.toThrow("too large");
  fs.rmSync(join(project, ".git"), { recursive: true });
  await expect(read({ git: "working" })).rejects.toThrow("is not in a git repository");
  vi.stubEnv("PATH", outside);
  await expect(read({ git: "working" })).rejects.toThrow("git is not installed");
});

test("staging what was shown is no change to it", async () => {
  commit({ z: "1\n", moved: "a file\nthat moves\n" });
  for (const [name, text] of Object.entries({ z: "2\n", "a é.txt": "one\n", empty: "", bin: "\0" })) write(name, text);
  fs.renameSync(join(project, "moved"), join(project, "here"));
  if (process.platform !== "win32") fs.symlinkSync("z", join(project, "link"));
  const [{ source }, result] = [await read({ git: "working" }), {}];
  git("add", "-A");
  await compareWithSource(result, source);
  expect(result).toEqual({});
});

test("bytes that are not UTF-8 are spelled out, and the diff says so", async () => {
  commit({ latin: Buffer.from("caf\xe9\n", "latin1") });
  for (const name of ["latin", "new"]) write(name, Buffer.from("caf\xe8\n", "latin1"));
  write("utf8", "café\n");
  const files = parseDiff((await read({ git: "working" })).preview.body);
  const remark = expect.stringContaining("Not UTF-8");
  expect(files.map(({ lines }) => lines.slice(1).map(({ text }) => text))).toEqual([
    [remark, "caf\\xe9", "caf\\xe8"],
    [remark, "caf\\xe8"],
    ["café"],
  ]);
  expect(files[0].lines.at(-1).new).toBe(1);
});

test("a source that differs at delivery is marked, even if only a binary file does", async () => {
  write("new.bin", "\0one");
  const [{ source }, result] = [await read({ git: "working" }), {}];
  await compareWithSource(result, source);
  expect(result).toEqual({});
  write("new.bin", "\0two");
  await compareWithSource(result, source);
  expect(result).toEqual({ changed_since_shown: true, note: expect.stringContaining("has changed") });
});
