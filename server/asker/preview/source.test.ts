import * as fs from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { totalsOf } from "../../../web/card/diff/parser/model.ts";
import { parseDiff } from "../../../web/card/diff/parser/parse.ts";
import { compareWithSource, hasMoved, withPreview } from "./source.ts";
import { commit, git, outside, project, useRepository, write } from "./test-repository.js";

useRepository();

const read = (from, boundary = project) => withPreview({}, { directory: project, boundary, ...from });
const filesIn = async (...args) => parseDiff((await read(...args)).preview.body).map(({ path }) => path);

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
  await expect(read({ path: "large" })).rejects.toThrow("too large");
  fs.rmSync(join(project, ".git"), { recursive: true });
  await expect(read({ git: "working" })).rejects.toThrow("is not in a git repository");
  vi.stubEnv("PATH", outside);
  await expect(read({ git: "working" })).rejects.toThrow("git is not installed");
});

test.each([
  ["the default settings", () => {}],
  ["core.autocrlf", () => git("config", "core.autocrlf", "true")],
  ["text=auto", () => write(".gitattributes", "* text=auto\n")],
  ["core.filemode=false", () => git("config", "core.filemode", "false")],
])("staging what was shown is no change to it, under %s", async (_name, setUp) => {
  setUp();
  commit({ z: "1\n", moved: "a file\nthat moves\n" });
  fs.writeFileSync(join(project, "run.bat"), "one\r\ntwo\r\n", { mode: 0o755 });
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

test("a file staged after a review of the staged changes opened moves its source", async () => {
  commit();
  for (const name of ["shown", "later"]) write(name, "1\n");
  git("add", "shown");
  const { source } = await read({ git: "staged" });
  git("add", "later");
  expect(await hasMoved(source)).toBe(true);
});

test("a check that runs out of time claims neither a change nor none", async () => {
  write("new", "1\n");
  expect(await hasMoved((await read({ git: "working" })).source, 0)).toBeUndefined();
});

test("reading the working tree adds nothing to the repository", async () => {
  commit({ a: "1\n" });
  for (const name of ["a", "new"]) write(name, "2\n");
  const state = () => [git("count-objects"), fs.readFileSync(join(project, ".git/index"))];
  const before = state();
  await read({ git: "working" });
  expect(state()).toEqual(before);
});

test("what is too large is left out by name, and a change to it is still noticed", async () => {
  commit();
  write("dump.sql", "a line\n".repeat(700_000));
  write("small", "1\n");
  write("video", "");
  fs.truncateSync(join(project, "video"), 2 ** 30);
  const { preview, snapshot, source } = await read({ git: "working" });
  expect(snapshot.leftOut).toEqual(["dump.sql (too large)", "video (too large)"]);
  expect(parseDiff(preview.body)).toMatchObject([
    { path: "dump.sql", state: "added", leftOut: "too large" },
    { path: "small", added: 1 },
    { path: "video", state: "added", leftOut: "too large" },
  ]);
  expect(await hasMoved(source)).toBe(false);
  fs.appendFileSync(join(project, "video"), "more");
  expect(await hasMoved(source)).toBe(true);
});

test("a node_modules that is not ignored is refused by name", async () => {
  for (const name of ["app/node_modules/a/index.js", "app/node_modules/b/index.js", "app/main.js"]) write(name, "1\n");
  await expect(read({ git: "working" })).rejects.toThrow("app/node_modules/ has 2 untracked files");
});

test("edits inside a submodule are named", async () => {
  write("vendor/lib/a", "1\n");
  for (const args of [["init"], ["add", "a"], ["commit", "-m", "Start"]]) git("-C", "vendor/lib", ...args);
  commit();
  write("own", "1\n");
  expect((await read({ git: "working" })).snapshot.leftOut).toEqual([]);
  write("vendor/lib/a", "2\n");
  expect((await read({ git: "working" })).snapshot.leftOut).toEqual(["vendor/lib (edits inside a submodule)"]);
});

test("a staged file that has conflicts is named, and the rest is shown", async () => {
  commit({ both: "1\n" });
  git("checkout", "-b", "side");
  commit({ both: "2\n", other: "1\n" });
  git("checkout", "main");
  commit({ both: "3\n" });
  expect(() => git("merge", "side")).toThrow();
  expect((await read({ git: "staged" })).snapshot.leftOut).toEqual(["both (it has conflicts)"]);
  expect(await filesIn({ git: "staged" })).toEqual(["both", "other"]);
  expect((await read({ git: "working" })).preview.body).toContain("+<<<<<<<");
});

test("conflicts outside the project's folder do not stop its review", async () => {
  commit({ both: "1\n" });
  git("checkout", "-b", "side");
  commit({ both: "2\n", "app/new": "1\n" });
  git("checkout", "main");
  commit({ both: "3\n" });
  expect(() => git("merge", "side")).toThrow();
  const app = join(project, "app");
  expect(await filesIn({ git: "working", directory: app }, app)).toEqual(["new"]);
});

test.skipIf(process.platform === "win32")("a folder may become a link, and a file a folder", async () => {
  commit({ "folder/secret": "1\n", file: "1\n" });
  for (const name of ["folder", "file"]) fs.rmSync(join(project, name), { recursive: true });
  fs.symlinkSync("..", join(project, "folder"));
  write("file/inner", "2\n");
  expect(await filesIn({ git: "working" })).toEqual(["file", "file/inner", "folder", "folder/secret"]);
});

test.each(["../beside", ".trees/inside"])("the worktree %s is read, and named with its branch", async (name) => {
  commit({ a: "1\n" });
  write("a", "main\n");
  git("worktree", "add", "-b", "feature", name);
  write(`${name}/a`, "feature\n");
  const directory = join(project, name);
  const { preview, snapshot, source } = await read({ git: "working", directory });
  expect(preview.body).toContain("+feature");
  expect(snapshot).toMatchObject({ folder: directory, branch: "feature" });
  expect(await hasMoved(source)).toBe(false);
  expect((await read({ path: join(directory, "a") })).preview.body).toBe("feature\n");
});

test("another repository beside the project is no worktree of it", async () => {
  commit();
  git("worktree", "add", "../beside");
  fs.rmSync(join(outside, "beside/.git"));
  git("init", "../beside");
  await expect(read({ git: "working", directory: join(outside, "beside") })).rejects.toThrow("outside the project");
});
