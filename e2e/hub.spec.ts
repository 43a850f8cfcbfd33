import { once } from "node:events";
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { dirname, join } from "node:path";
import { PopaskPage } from "popask/playwright";
import { connectAgent } from "../scripts/lib/agent.ts";
import { hubPids, isRunning, killHub } from "../scripts/lib/processes.ts";
import { nextEndpoint } from "../server/home/endpoint.ts";
import { Markers } from "../server/home/markers.ts";
import { FileStore } from "../server/hub/file-store.ts";
import { expect, test } from "./support/fixtures.ts";
import { runner } from "./support/samples.ts";

async function listen(onSocket, port = 0) {
  const sockets = [];
  const server = createServer((socket) => {
    sockets.push(socket.on("error", () => {}));
    onSocket(socket);
  }).listen(port, "127.0.0.1");
  await once(server, "listening");
  const close = () => {
    for (const socket of sockets) socket.destroy();
    return once(server.close(), "close");
  };
  return { port: server.address().port, close };
}

const endpointOf = (home, number) => JSON.parse(readFileSync(join(home.path, "endpoints", `${number}.json`), "utf8"));

test("agents that start at once elect one hub, also after it is killed", async ({ startAgent, home }) => {
  const agents = await Promise.all(Array.from({ length: 5 }, () => startAgent()));
  const round = () => Promise.all(agents.map((agent) => agent.call("inbox_status")));
  await round();
  expect(hubPids(home.path)).toHaveLength(1);
  killHub(home.path);
  await round();
  expect(hubPids(home.path).map(isRunning)).toEqual([false, true]);
  expect(statSync(home.path).mode & 0o777).toBe(0o700);
  expect(statSync(join(home.path, "endpoints", "1.json")).mode & 0o777).toBe(0o600);
});

const STRANGERS = {
  "answers HTTP": (socket) => socket.end("HTTP/1.1 200 OK\r\ncontent-length: 0\r\n\r\n"),
  "hangs up": (socket) => socket.resetAndDestroy(),
  "says nothing": () => {},
};

for (const [manner, behave] of Object.entries(STRANGERS)) {
  test(`a stranger on the port that ${manner} is told nothing and left alone @waits`, async ({
    startAgent,
    popask,
    home,
  }) => {
    await home.url();
    await popask(["stop"]).done;
    let heard = "";
    const { port, secret } = endpointOf(home, 1);
    // The stopped hub gives up its port a moment after its connections.
    await expect(async () => (await listen(() => {}, port)).close()).toPass();
    const stranger = await listen((socket) => {
      socket.on("data", (data) => {
        heard += data;
        behave(socket);
      });
    }, port);
    const agent = await startAgent({ env: { POPASK_WAIT_SECONDS: "0.1" } });
    await agent.call("ask_user", runner);
    await expect.poll(agent.stderr).toContain(`:${endpointOf(home, 2).port}/`);
    expect(endpointOf(home, 2).secret).not.toBe(secret);
    expect(heard).toMatch(/^GET \/asker/);
    expect(heard).not.toMatch(new RegExp(`${secret}|runner`));
    await stranger.close();
  });
}

test("a fixed port that is taken is a named error, and a running hub wins over it", async ({ startAgent, home }) => {
  const stranger = await listen(STRANGERS["answers HTTP"]);
  const agent = await startAgent({ env: { POPASK_PORT: String(stranger.port) } });
  await expect(agent.call("inbox_status")).rejects.toThrow(`POPASK_PORT ${stranger.port} is taken`);
  const { port } = new URL(await home.url());
  expect(Number(port)).not.toBe(stranger.port);
  expect((await agent.call("inbox_status")).pending).toBe(0);
  expect(hubPids(home.path)).toHaveLength(1);
  await stranger.close();
});

test("a newer version replaces the hub, the page reloads, and the older agent goes on", async ({
  agent,
  ui,
  home,
  folder,
}) => {
  const call = agent.call("ask_user", runner);
  await ui.comment("Typed under the old hub");
  cpSync(dirname(home.server.args[0]), join(folder, "dist"), { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ type: "module", version: "99.0.0" }));
  appendFileSync(join(folder, "dist", "web", "index.html"), "<!-- newer -->");
  const reloaded = ui.page.waitForEvent("load");
  const newer = await connectAgent({ ...home.server, args: [join(folder, "dist", "cli.js")] });
  await newer.call("inbox_status");
  await reloaded;
  await ui.choose("Jest");
  await ui.submit();
  expect(await call).toMatchObject({ selection: "Jest", comments: "Typed under the old hub" });
  expect(
    readFileSync(join(home.path, "hub.log"), "utf8")
      .match(/version [\d.]+/g)
      .at(-1),
  ).toBe("version 99.0.0");
  expect(readdirSync(join(home.path, "endpoints"))).toEqual(["1.json", "1.pid"]);
  await newer.client.close();
});

test("the page works through a forwarded port with another number", async ({ agent, page, home }) => {
  const link = new URL(await home.url());
  const hubPort = Number(link.port);
  const forward = await listen((socket) =>
    socket.pipe(connect(hubPort, "127.0.0.1").on("error", () => {})).pipe(socket),
  );
  link.host = `localhost:${forward.port}`;
  const call = agent.call("ask_user", runner);
  await page.goto(link.href);
  const ui = new PopaskPage(page);
  await ui.choose("Jest");
  await ui.submit();
  expect((await call).selection).toBe("Jest");
  await forward.close();
});

test("a hub that stalls for a while is waited for, not replaced @waits", async ({ agent, home }) => {
  await home.url();
  const [pid] = hubPids(home.path);
  const wakeAt = Date.now() + 6500;
  process.kill(pid, "SIGSTOP");
  const call = agent.call("inbox_status");
  await expect.poll(() => Date.now(), { intervals: [250] }).toBeGreaterThan(wakeAt);
  process.kill(pid, "SIGCONT");
  expect((await call).pending).toBe(0);
  expect(hubPids(home.path)).toEqual([pid]);
});

test("popask stop deletes a settled permission prompt, since no hub would be there when its hour is up", async ({
  popask,
  home,
}) => {
  const store = new FileStore(home.path, () => {});
  store.create({
    id: "r1",
    spec: { kind: "approval", title: "Run?", preview: { format: "text", body: "deploy --token abc" } },
    agent: { id: "hook", process: "hook", role: "hook", pid: 1, name: "Host", project: "/p" },
    prompt: { topic: "permission", session: "s", call: "c", projects: [] },
    createdAt: Date.now(),
    expiresAt: Date.now(),
    fingerprint: "f",
    images: {},
  });
  store.settle("r1", { status: "approved", at: Date.now() });
  new Markers(join(home.path, "prompts")).add("r1");
  await home.url();
  await popask(["stop"]).done;
  await expect.poll(() => store.ids()).toEqual([]);
});

async function giveSecret(agent, ui) {
  const call = agent.call("request_user_input", { questions: [{ question: "Key?", type: "secret" }] });
  await ui.card.locator("[type=password]").fill("hunter2");
  await ui.submit();
  return (await call).answers[0].secret_file;
}

test("a superseded hub leaves the next hub's files alone", async ({ agent, home, page }) => {
  await home.url();
  const [old] = hubPids(home.path);
  // By then a new hub's timer for deleting the secret files of absent agents is due.
  const wakeAt = Date.now() + 3500;
  process.kill(old, "SIGSTOP");
  let file = "";
  try {
    nextEndpoint(home.path, 1);
    file = await giveSecret(agent, await home.open(page));
    await expect.poll(() => Date.now(), { intervals: [250] }).toBeGreaterThan(wakeAt);
  } finally {
    process.kill(old, "SIGCONT");
  }
  await expect.poll(() => isRunning(old)).toBe(false);
  expect(readFileSync(file, "utf8")).toBe("hunter2");
});

test("an agent that never asked clears a killed hub's secret as it leaves", async ({ agent, startAgent, ui, home }) => {
  const bystander = await startAgent();
  const file = await giveSecret(agent, ui);
  await expect(ui.card).toContainText("Delivered");
  process.kill(agent.pid, "SIGSTOP");
  killHub(home.path);
  await agent.kill();
  await expect.poll(() => hubPids(home.path).filter(isRunning)).toEqual([]);
  expect(existsSync(file)).toBe(true);
  await bystander.client.close();
  await expect.poll(() => existsSync(file), { timeout: 15_000 }).toBe(false);
});
