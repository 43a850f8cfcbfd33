import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connectAgent } from "../scripts/lib/agent.ts";
import { start } from "../scripts/lib/processes.ts";
import { expect, test } from "./support/fixtures.ts";
import { runner } from "./support/samples.ts";

test.describe.configure({ timeout: 180_000 });

async function npm(cwd, ...args) {
  // What `npm test` passes down would make npm treat the checkout as the project.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name)),
  );
  const { code, stdout, stderr } = await start("npm", [...args, "--prefer-offline", "--no-audit", "--no-fund"], {
    cwd,
    env,
  }).done;
  expect({ code, stderr }).toEqual({ code: 0, stderr: expect.not.stringContaining("EBADENGINE") });
  return stdout;
}

/** The project's own files, uncommitted changes included. */
function copyOfProject(folder) {
  const source = join(folder, "source");
  const files = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    encoding: "utf8",
  });
  for (const file of files.split("\0").filter(existsSync)) cpSync(file, join(source, file));
  return source;
}

async function installAndAnswer(from, folder, home, page) {
  const project = join(folder, "user");
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  await npm(project, "install", from);
  expect(readdirSync(join(project, "node_modules")).filter((name) => !name.startsWith(".")).length).toBeLessThanOrEqual(
    15,
  );

  const agent = await connectAgent({ command: join(project, "node_modules", ".bin", "popask"), env: home.env });
  // The installed copy starts the hub, so it is that copy's page that is answered.
  await agent.call("inbox_status");
  const call = agent.call("ask_user", runner);
  const ui = await home.open(page);
  await ui.choose("Jest");
  await ui.submit();
  expect((await call).selection).toBe("Jest");
  await agent.client.close();
  return project;
}

test("the packed tarball installs into an empty folder, answers, and has its types", async ({ folder, home, page }) => {
  const source = copyOfProject(folder);
  cpSync("dist", join(source, "dist"), { recursive: true });
  // Some versions of npm run `prepare` in spite of --ignore-scripts, and this copy is built already.
  await npm(source, "pkg", "delete", "scripts.prepare");
  const tarball = (await npm(source, "pack", "--silent")).trim();
  const project = await installAndAnswer(join(source, tarball), folder, home, page);

  const usage =
    'import { askUser } from "popask";\nconst r = await askUser({ options: ["a"] });\nif (r.action === "submit") r.selection.trim();';
  writeFileSync(join(project, "use.ts"), usage);
  const tsc = join(process.cwd(), "node_modules", ".bin", "tsc");
  expect(
    await start(tsc, ["--strict", "--noEmit", "--module", "nodenext", "use.ts"], { cwd: project }).done,
  ).toMatchObject({ code: 0, stdout: "" });
});

test("a local git URL installs, builds itself and answers", async ({ folder, home, page }) => {
  const cwd = copyOfProject(folder);
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  for (const args of [
    ["init", "-q"],
    ["add", "-A"],
    [...identity, "commit", "-qm", "test"],
  ])
    execFileSync("git", args, { cwd, stdio: "ignore" });
  await installAndAnswer(`git+file://${cwd}`, folder, home, page);
});
