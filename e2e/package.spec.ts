import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connectAgent } from "../scripts/lib/agent.ts";
import { findBrowser } from "../scripts/lib/browser.ts";
import { start } from "../scripts/lib/processes.ts";
import { snippetsOf } from "./support/docs.ts";
import { expect } from "./support/fixtures.ts";
import { runner } from "./support/samples.ts";
import { test } from "./support/terminal.ts";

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
  return { project, ui };
}

async function scaffoldInWindowAndCi(project, home, ui) {
  const scaffold = (env, ...args) => start(process.execPath, ["scaffold.js", ...args], { cwd: project, env }).done;
  const inWindow = scaffold(home.env);
  await ui.choose("Node", "HTTP server", "tests");
  await expect(ui.card).toContainText("└── home.js");
  await ui.submit();
  expect((await inWindow).code).toBe(0);
  expect(readdirSync(join(project, "my-app")).sort()).toEqual(["package.json", "src", "test"]);

  await ui.page.close();
  const ci = { POPASK_HOME: join(project, "ci-home"), CI: "true" };
  expect(await scaffold(ci, "--name", "web", "--framework", "vite")).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('Could not ask "Variant" (variant), "Features" (features)'),
  });
  expect(await scaffold(ci, "--name", "my-app")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("not empty"),
  });
  expect((await scaffold(ci, "--name=web", "--framework=vite", "--variant=ts", "--features=")).code).toBe(0);
  expect(readdirSync(join(project, "web"))).toContain("tsconfig.json");
}

async function scaffoldInTerminal(project, terminal) {
  terminal.run(`cd '${project}'; node scaffold.js`);
  await terminal.asks("Project name");
  terminal.press("Enter");
  await terminal.sees("is not empty");
  for (const [question, ...keys] of [
    ["Project name", "2"],
    ["Framework", "Down"],
    ["Variant"],
    ["Features", "Space"],
  ]) {
    await terminal.asks(question);
    terminal.press(...keys, "Enter");
  }
  await terminal.sees("Wrote my-app2 (JavaScript)");
  expect(readdirSync(join(project, "my-app2")).sort()).toEqual(["index.html", "package.json", "src", "test"]);
}

async function runPlaywrightPage(project) {
  symlinkSync(join(process.cwd(), "node_modules", "playwright"), join(project, "node_modules", "playwright"));
  writeFileSync(join(project, "drive.js"), Object.values(snippetsOf("playwright.md"))[0]);
  const env = { PATH: process.env.PATH, CHROMIUM: await findBrowser(), CI: "true" };
  expect(await start(process.execPath, ["drive.js"], { cwd: project, env }).done).toEqual({
    code: 0,
    stdout: "Vitest\n",
    stderr: "",
  });
}

test("the packed tarball installs into an empty folder, answers, runs the examples and has its types", async ({
  folder,
  home,
  page,
  terminal,
}) => {
  const source = copyOfProject(folder);
  cpSync("dist", join(source, "dist"), { recursive: true });
  // Some versions of npm run `prepare` in spite of --ignore-scripts, and this copy is built already.
  await npm(source, "pkg", "delete", "scripts.prepare");
  const tarball = (await npm(source, "pack", "--silent")).trim();
  const { project, ui } = await installAndAnswer(join(source, tarball), folder, home, page);
  cpSync("examples/scaffold.js", join(project, "scaffold.js"));
  await scaffoldInWindowAndCi(project, home, ui);
  if (terminal) await scaffoldInTerminal(project, terminal);
  await runPlaywrightPage(project);

  const usage =
    'import { askUser } from "popask";\nconst r = await askUser({ options: ["a"] });\nif (r.action === "submit") r.selection.trim();';
  writeFileSync(join(project, "use.ts"), usage);
  const snippets = Object.values(snippetsOf("library.md")).filter((code) => !code.includes("node:"));
  const typed = snippets.map((code, index) => {
    writeFileSync(join(project, `snippet${index}.ts`), code);
    return `snippet${index}.ts`;
  });
  const tsc = join(process.cwd(), "node_modules", ".bin", "tsc");
  expect(
    await start(tsc, ["--strict", "--noEmit", "--module", "nodenext", "use.ts", ...typed], { cwd: project }).done,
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
