import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mergeTests } from "@playwright/test";
import { test as withAccount } from "./support/account.ts";
import { expect } from "./support/fixtures.ts";
import { test as withTerminal } from "./support/terminal.ts";

const test = mergeTests(withAccount, withTerminal);

test("on a terminal, install asks what to set up and ends with a first question", async ({
  account,
  terminal,
  ui,
  popask,
}) => {
  test.skip(!terminal, "It needs tmux.");
  for (const folder of [".claude", ".codex"]) mkdirSync(account.path(folder));
  const variables = Object.entries(account.env).map(([name, value]) => `${name}='${value}'`);
  terminal.run(`${variables.join(" ")} '${process.execPath}' "$POPASK" install; echo ended-$?`);
  await ui.answer("Add popask to", ["Claude Code"]);
  await ui.submit();
  await ui.choose("Limit at the gateway");
  await ui.submit();
  await terminal.sees("ended-0");
  expect(account.json(".claude/settings.json").hooks).toMatchObject({
    PermissionRequest: [{ matcher: "AskUserQuestion|ExitPlanMode" }],
    Stop: [{ hooks: [{ asyncRewake: true }] }],
  });
  expect(existsSync(account.path(".codex/config.toml")), "Codex was left alone").toBe(false);
  const decisions = async (...flags) =>
    JSON.parse((await popask(["history", "--json", ...flags]).done).stdout).decisions;
  expect(await decisions("--all"), "the answers in all projects").toHaveLength(2);
  expect(await decisions(), "the decisions of the project that install ran in").toEqual([]);
});

test("under Cursor, which starts in the home and names no root, a file of the open folder can be reviewed", async ({
  account,
  folder,
  startAgent,
  ui,
}) => {
  const project = join(folder, "shop");
  mkdirSync(project);
  writeFileSync(join(project, "plan.md"), "Ship on Friday.");
  const env = { HOME: account.path(""), CURSOR_WORKSPACE_FOLDER: project };
  const agent = await startAgent({ name: "cursor-vscode", cwd: env.HOME, env });
  agent.call("request_approval", { title: "Plan", preview: { path: "plan.md" } });
  await expect(ui.card).toContainText("Ship on Friday.");
});
