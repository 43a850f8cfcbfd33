import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createHome, PopaskPage } from "popask/playwright";
import { connectAgent } from "../scripts/lib/agent.ts";
import { killHub, recordingLauncher, start } from "../scripts/lib/processes.ts";
import { test as base, expect } from "./support/fixtures.ts";

const choice = (title) => ({ title, options: ["Postgres", "SQLite"] });

const test = base.extend({
  /** Another home, and a command that reaches it as ssh would: with a banner, a bare environment and a link to cut. */
  far: async ({ folder }, use) => {
    const home = await createHome();
    const [bin, project, command, pidFile, down] = ["bin", "shop", "reach", "pid", "down"].map((name) =>
      join(folder, name),
    );
    for (const each of [bin, project]) mkdirSync(each);
    symlinkSync(process.execPath, join(bin, "node"));
    const variables = `HOME='${folder}' POPASK_HOME='${home.path}' PATH='${bin}:/usr/bin:/bin' SHELL=/bin/false`;
    const script = `[ -e '${down}' ] && exit 255\necho $$ > '${pidFile}'\nprintf Welcome\nexec env -i ${variables} "$@"`;
    writeFileSync(command, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    const env = { SSH_CONNECTION: "127.0.0.1 1 127.0.0.1 22", POPASK_BROWSER: "" };
    const agents = [];
    await use({
      home,
      async startAgent(more = {}) {
        agents.push(await connectAgent(home.server, { cwd: project, env: { ...env, ...more } }));
        return agents.at(-1);
      },
      project,
      args: ["--name", "devbox", "--", command],
      install: (body = `exec node '${home.server.args[0]}' "$@"`) =>
        writeFileSync(join(bin, "popask"), `#!/bin/sh\n${body}\n`, { mode: 0o755 }),
      hook: (input) =>
        start(process.execPath, [...home.server.args, "hook", "claude-code"], { env: { ...home.env, ...env }, input }),
      cut() {
        writeFileSync(down, "");
        process.kill(Number(readFileSync(pidFile, "utf8")), "SIGKILL");
        return () => rmSync(down);
      },
    });
    await Promise.all(agents.map(({ client }) => client.close()));
    await home.close();
  },

  connect: async ({ popask, far, folder }, use) => {
    const launcher = recordingLauncher(folder);
    const started = [];
    await use(async ({ flags = [], env = {} } = {}) => {
      const running = popask(["connect", ...flags, ...far.args], { env: { ...launcher.env, ...env } });
      started.push(running);
      await expect
        .poll(() => running.output.stdout + running.output.stderr, { timeout: 20_000 })
        .toContain("Connected to devbox");
      return { ...running, links: launcher.links };
    });
    for (const { child } of started) child.kill();
    await Promise.all(started.map(({ done }) => done));
  },
});

test.skip(process.platform === "win32", "The far machine needs sh.");

test("a far machine's requests are answered on this desktop, across a cut link", async ({
  far,
  connect,
  page,
  popask,
}) => {
  far.install();
  const { links, child, done, output } = await connect();
  const agent = await far.startAgent();
  const picked = agent.call("ask_user", choice("Which database?"));
  await expect.poll(links).toHaveLength(1);
  await page.addInitScript("window.close = () => {}");
  await page.goto(links()[0]);
  const ui = new PopaskPage(page);
  await expect(ui.card).toContainText("in shop on devbox");
  await expect.poll(async () => (await popask(["status"]).done).stdout).toBe("1 to answer\n");
  await ui.choose("Postgres");
  await page
    .getByLabel("Attach files")
    .setInputFiles({ name: "log.txt", mimeType: "", buffer: Buffer.alloc(3e6, "a") });
  const picture = { name: "shot.png", mimeType: "image/png", buffer: await page.screenshot() };
  await page.getByLabel("Attach files").setInputFiles(picture);
  await expect(ui.card.locator('img[src^="/files/"]')).toHaveJSProperty("naturalWidth", page.viewportSize().width);
  await ui.submit();
  const {
    attachments: [attached],
  } = await picked;
  expect(attached).toContain(far.home.path);
  expect(readFileSync(attached)).toHaveLength(3e6);

  const call = { permission_mode: "default", tool_name: "Bash", tool_input: { command: "make deploy" } };
  const hook = far.hook(
    JSON.stringify({ ...call, hook_event_name: "PermissionRequest", session_id: "s", cwd: far.project }),
  );
  await expect(ui.card).toContainText("make deploy");
  await ui.approve();
  expect((await hook.done).stdout).toContain('"behavior":"allow"');

  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], {
      cwd: far.project,
      stdio: "pipe",
    });
  git("init");
  git("commit", "--allow-empty", "-m", "Start");
  writeFileSync(join(far.project, "cart.ts"), "const total = 0;\n");
  const reviewed = agent.call("request_approval", { title: "Apply?", preview: { git: "working" } });
  await expect(ui.card).toContainText("const total = 0;");
  await ui.comment("Typed before the cut");

  const restore = far.cut();
  await expect(ui.card).toContainText("Connecting…");
  restore();
  await expect(ui.card).not.toContainText("Connecting…");
  killHub(far.home.path);
  await ui.approve();
  await expect(ui.card).toHaveAttribute("data-status", "approved");
  // On a slow machine the page is away for 5 s, which ends the call and keeps the answer.
  const first = await reviewed;
  const answer = first.reason === "window_closed" ? await agent.call("await_decision", { id: first.id }) : first;
  expect(answer).toMatchObject({ status: "approved", comments: "Typed before the cut" });
  expect(links(), "the first window served throughout").toHaveLength(1);

  child.kill("SIGINT");
  expect((await done).code, output.stderr).toBe(0);
});

test("a far request keeps to this desktop's pause, and popask open shows it", async ({ far, connect, popask }) => {
  far.install();
  await popask(["pause"]).done;
  const { links } = await connect();
  const agent = await far.startAgent({ POPASK_WAIT_SECONDS: "1" });
  const { reason } = await agent.call("ask_user", choice("Held?"));
  expect(reason).toBe("still_waiting");
  expect(links()).toEqual([]);
  await popask(["resume"]).done;
  await expect.poll(links).toEqual([expect.stringContaining("request=")]);
  await popask(["open"]).done;
  await expect.poll(() => links()[1]).toContain("&stay");
});

test("a machine with an old popask is offered this build, and then shows what was asked meanwhile", async ({
  far,
  connect,
  popask,
}) => {
  far.install("exit 2");
  const agent = await far.startAgent();
  expect(await agent.call("ask_user", choice("Anyone there?"))).toMatchObject({ reason: "not_seen" });
  const refused = await popask(["connect", ...far.args]).done;
  expect(refused.stderr).toContain("devbox has no popask on its PATH, or an older one. Connect with --copy");
  expect(existsSync(join(far.home.path, "app"))).toBe(false);
  const { links } = await connect({ flags: ["--copy"] });
  await expect.poll(links).toHaveLength(1);
});

test("a home that a hub elsewhere is using is refused by name", async ({ home, popask }) => {
  const file = join(home.path, "hub-place");
  writeFileSync(file, "laptop\nanother network");
  const touching = setInterval(() => utimesSync(file, new Date(), new Date()), 100);
  const { stderr } = await popask(["url"]).done.finally(() => clearInterval(touching));
  expect(stderr).toMatch(/in use by a popask hub on laptop.*popask connect/);

  utimesSync(file, 0, 0);
  expect((await popask(["url"]).done).stdout, "once that hub is dead").toContain("ticket=");
});
