import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { connectAgent } from "../../scripts/lib/agent.ts";
import { start } from "../../scripts/lib/processes.ts";
import { expect } from "./fixtures.ts";
import { runner } from "./samples.ts";

export async function npm(cwd, ...args) {
  // What `npm test` passes down would make npm treat the checkout as the project.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name)),
  );
  const { code, stdout, stderr } = await start("npm", ["--prefer-offline", "--no-audit", "--no-fund", ...args], {
    cwd,
    env,
  }).done;
  expect({ code, stderr }).toEqual({ code: 0, stderr: expect.not.stringContaining("EBADENGINE") });
  return stdout;
}

/** The project's own files, uncommitted changes included. */
export function copyOfProject(folder) {
  const source = join(folder, "source");
  const files = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    encoding: "utf8",
  });
  for (const file of files.split("\0").filter(existsSync)) cpSync(file, join(source, file));
  return source;
}

/** Answers a question that an installed `popask` command asks. */
export async function answerThrough(command, home, page) {
  const agent = await connectAgent({ command, env: home.env });
  // The installed copy starts the hub, so it is that copy's page that is answered.
  await agent.call("inbox_status");
  const call = agent.call("ask_user", runner);
  const ui = await home.open(page);
  await ui.choose("Jest");
  await ui.submit();
  expect((await call).selection).toBe("Jest");
  await agent.client.close();
  return ui;
}
