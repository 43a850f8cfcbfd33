import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hubPids, isRunning, latestHubPid, recordingLauncher, start } from "../scripts/lib/processes.ts";
import { expect, HANG_UNTIL_TEST_ENDS, test } from "./support/fixtures.ts";
import { followLaunch } from "./support/page.ts";
import { impatient, runner } from "./support/samples.ts";

function ancestors(pid) {
  const parent = Number(execFileSync("ps", ["-o", "ppid=", "-p", String(pid)], { encoding: "utf8" }));
  return parent > 1 ? [parent, ...ancestors(parent)] : [];
}

test("neither the hub nor the browser is in the agent's process tree", async ({ startAgent, home, folder }) => {
  const pidFile = join(folder, "pid");
  writeFileSync(pidFile, "");
  const launcher = recordingLauncher(folder, `echo $$ > '${pidFile}'; ${HANG_UNTIL_TEST_ENDS}`);
  const agent = await startAgent({ env: { ...launcher.env, ...impatient.env } });
  await agent.call("ask_user", runner);
  await expect.poll(() => readFileSync(pidFile, "utf8")).toMatch(/\d\n/);
  await expect.poll(() => hubPids(home.path)).toHaveLength(1);
  for (const pid of [Number(readFileSync(pidFile, "utf8")), latestHubPid(home.path)]) {
    expect(ancestors(pid)).not.toContain(agent.pid);
  }
});

test("with no agent, the hub waits for a link from popask url to be opened @waits", async ({ popask, home, page }) => {
  const link = (await popask(["url"]).done).stdout.trim();
  // Longer than an idle hub lives.
  await page.waitForTimeout(11_000);
  await page.goto(link);
  await expect(page.getByRole("main")).toContainText("Nothing to answer");
  await page.close();
  await expect.poll(() => hubPids(home.path).map(isRunning), { timeout: 25_000 }).toEqual([false]);
});

test("the hub starts where a connection to a closed port hangs", async ({ startAgent, home, folder }) => {
  const preload = join(folder, "mirrored.cjs");
  const pidFile = JSON.stringify(join(home.path, "endpoints", "1.pid"));
  writeFileSync(
    preload,
    `const { prototype } = require("node:net").Socket;
    const { connect } = prototype;
    prototype.connect = function (...args) {
      return require("node:fs").existsSync(${pidFile}) ? connect.apply(this, args) : Object.assign(this, { connecting: true });
    };`,
  );
  const agent = await startAgent({ env: { NODE_OPTIONS: `--require ${preload}` } });
  expect(await agent.call("inbox_status")).toMatchObject({ pending: 0 });
});

test("a window's ticket is refused from another user, and still opens the window", async ({
  startAgent,
  context,
  folder,
}) => {
  test.skip(process.getuid?.() !== 0, "Only root can run a program as another user.");
  const launcher = recordingLauncher(folder);
  (await startAgent(launcher)).call("ask_user", runner);
  await expect.poll(launcher.links).toHaveLength(1);
  const program = `
    import { pageSocket } from "./scripts/lib/page-socket.ts";
    process.setuid(65534);
    console.log(await pageSocket(process.argv[1]).then(() => "admitted", (error) => error.message));
    process.exit();`;
  const args = ["--import", "tsx", "--input-type=module", "-e", program, launcher.links()[0]];
  expect((await start(process.execPath, args).done).stdout).toBe("closed with 4401\n");
  await (await followLaunch(launcher, context)).waitForQuestion(runner.title);
});

test("a fault in hub.log names source files", async ({ agent, home }) => {
  await agent.call("inbox_status");
  writeFileSync(join(home.path, "requests"), "");
  await expect(agent.call("ask_user", runner)).rejects.toThrow("cannot write");
  const log = readFileSync(join(home.path, "hub.log"), "utf8");
  const [, file, line] = /fault: .*? at (server\/\S+\.ts):(\d+)/.exec(log) ?? [log];
  expect(readFileSync(file, "utf8").split("\n")[line - 1]).toContain("Error(");
  expect(log).toContain("server/hub/file-store.ts:");
});
