// Each of these builds popask twice, so they run apart from the suite, as `npm run test:git`.

import { execFileSync } from "node:child_process";
import { lstatSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { start } from "../scripts/lib/processes.ts";
import { opensDefaultBrowser } from "./support/default-browser.ts";
import { expect, test } from "./support/fixtures.ts";
import { answerThrough, copyOfProject, npm } from "./support/npm.ts";

test.describe.configure({ timeout: 900_000 });

function gitUrlOfProject(folder) {
  const cwd = copyOfProject(folder);
  const git = (...args) => execFileSync("git", args, { cwd, stdio: "ignore" });
  git("init", "-q");
  git("add", "-A");
  git("-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-qm", "test");
  return `git+file://${cwd}`;
}

test("a global install from a git URL lasts, sets up a client, opens a browser and answers", async ({
  folder,
  home,
  page,
}) => {
  const prefix = join(folder, "prefix");
  await npm(folder, "install", "--global", "--prefix", prefix, gitUrlOfProject(folder));
  expect(lstatSync(join(prefix, "lib/node_modules/popask")).isDirectory(), "it is no link to npm's clone").toBe(true);
  const command = join(prefix, "bin/popask");
  const env = { ...home.env, PATH: process.env.PATH, HOME: folder };
  expect(await start(command, ["install", "cursor"], { env }).done).toMatchObject({ code: 0, stderr: "" });
  await opensDefaultBrowser({ command, env }, folder);
  await answerThrough(command, home, page);
});

test("npx runs popask from a git URL", async ({ folder }) => {
  const printed = await npm(folder, "exec", "--yes", "--", gitUrlOfProject(folder), "--version");
  expect(printed).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test("a project's install from a git URL answers", async ({ folder, home, page }) => {
  writeFileSync(join(folder, "package.json"), "{}");
  await npm(folder, "install", gitUrlOfProject(folder));
  await answerThrough(join(folder, "node_modules/.bin/popask"), home, page);
});
