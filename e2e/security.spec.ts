import { once } from "node:events";
import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { WebSocket } from "ws";
import { pageSocket } from "../scripts/lib/page-socket.ts";
import { hubPids } from "../scripts/lib/processes.ts";
import { expect, test } from "./support/fixtures.ts";
import { command, impatient, runner } from "./support/samples.ts";

async function send(link, path, headers = {}, method = "GET", body = undefined) {
  const { port } = new URL(link);
  const [response] = await once(
    request({ host: "127.0.0.1", port, path, method, headers, agent: false }).end(body),
    "response",
  );
  const text = (await response.toArray()).join("");
  return { status: response.statusCode, headers: response.headers, text };
}

test("foreign origins and hosts are refused, and the hub lives on", async ({ home }) => {
  const link = await home.url();
  const { host, origin } = new URL(link);
  for (const bad of ["evil.example", `${host}.evil.example`, "localhost@evil.example", "127.0.0.1:x", "[::1"]) {
    expect((await send(link, "/", { host: bad })).status, bad).toBe(403);
  }
  for (const bad of ["http://evil.example", "null", "http://127.0.0.1:1"]) {
    expect((await send(link, "/", { origin: bad })).status, bad).toBe(403);
    const form = { origin: bad, "content-type": "application/x-www-form-urlencoded" };
    expect((await send(link, "/files", form, "POST", "a=1")).status, bad).toBe(403);
    const [error] = await once(new WebSocket(`ws://${host}/page`, { origin: bad }), "error");
    expect(error.message).toContain("403");
  }
  expect((await once(new WebSocket(`ws://${host}/asker`, { origin }), "error"))[0].message).toContain("403");
  expect((await send(link, "/files", { origin, "content-type": "application/octet-stream" }, "POST", "x")).status).toBe(
    401,
  );

  const page = await send(link, "/");
  expect(page.headers["content-security-policy"]).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
  expect(Object.keys(page.headers).join()).not.toMatch(/cookie|access-control/);
  expect(hubPids(home.path)).toHaveLength(1);
});

test("a link works once, even across a restart, and nothing is told without one", async ({
  home,
  popask,
  page,
  startAgent,
}) => {
  await (await startAgent(impatient)).call("ask_user", runner);
  const link = await home.url();
  const { host, origin, searchParams } = new URL(link);
  await expect(pageSocket(link, `${searchParams.get("ticket").split(".")[0]}.wrong`)).rejects.toThrow("4401");
  await expect(pageSocket(link, "p-0123456789abcdef.guess")).rejects.toThrow("4401");
  const bare = new WebSocket(`ws://${host}/page`, { origin });
  await once(bare, "open");
  bare.send(JSON.stringify({ call: 1, method: "history", params: { query: "", page: 0 } }));
  expect(await Promise.race([once(bare, "message"), once(bare, "close")])).toContain(4401);

  const { snapshot } = await pageSocket(link);
  await popask(["stop"]).done;
  await home.url();
  await expect(pageSocket(link)).rejects.toThrow("4401");
  expect((await pageSocket(link, snapshot.token)).snapshot.requests).toHaveLength(1);
  await page.goto(link);
  await expect(page.getByRole("main")).toContainText("This link has been used");
});

test("the hub refuses an answer that the page could not have given", async ({ home, startAgent }) => {
  const agent = await startAgent({ env: { POPASK_WAIT_SECONDS: "0.01" } });
  const today = new Date().toISOString().slice(0, 10);
  const cases = [
    ["ask_user", runner, [{ indices: [2] }, { indices: [0, 1] }, { indices: [], other: "x" }, { approve: true }, null]],
    [
      "ask_user_multiple",
      { ...runner, max_selections: 1 },
      [{ indices: [0, 1] }, { indices: [0, 0] }, { indices: [] }],
    ],
    ["request_approval", command(), [{ approve: true, body: "rm -rf /" }, { skip: true }, { approve: "yes" }]],
    [
      "request_user_input",
      { questions: [{ question: "Seats?", type: "number", max: 5 }] },
      [[6], ["3"], [null], []].map((values) => ({ values, confirm: true, today })),
    ],
  ];
  const page = await pageSocket(await home.url());
  for (const [tool, args, answers] of cases) {
    const { id } = await agent.call(tool, args);
    for (const answer of answers) {
      const reply = await page.call("answer", { id, submission: "s1", answer, comments: "", files: [] });
      expect(reply.refused, JSON.stringify(answer)).toBe(true);
    }
  }
  expect((await agent.call("inbox_status")).pending).toBe(4);
});

test("paths and symbolic links in ids and attachment names are refused", async ({ home, startAgent, folder }) => {
  const agent = await startAgent(impatient);
  const { id } = await agent.call("ask_user", runner);
  const link = await home.url();
  const page = await pageSocket(link);
  const headers = {
    origin: new URL(link).origin,
    authorization: `Bearer ${page.snapshot.pass}`,
    "content-type": "application/octet-stream",
  };
  const upload = (name) => send(link, `/files?name=${encodeURIComponent(name)}`, headers, "POST", "text");
  for (const name of ["../config.json", "..", "a\\b"]) expect((await upload(name)).status, name).toBe(400);
  expect((await page.call("card", { id: "../endpoints", withContent: true })).refused).toBe(true);
  expect((await send(link, "/files/..%2Fendpoints%2F1.json")).status).toBe(404);

  const file = JSON.parse((await upload("notes.txt")).text);
  writeFileSync(join(folder, "private"), "private");
  rmSync(file.path);
  symlinkSync(join(folder, "private"), file.path);
  const answer = { id, submission: "s1", answer: { indices: [0] }, comments: "", files: [file.id] };
  expect((await page.call("answer", answer)).refused).toBe(true);

  symlinkSync(join(home.path, "requests", id), join(home.path, "requests", "linked"));
  await expect(agent.call("await_decision", { id: "linked" })).rejects.toThrow("names no request");
});

test("markup in any field stays text, and the page asks for nothing outside", async ({ agent, ui }) => {
  const requested = [];
  await ui.page.route(
    ({ hostname }) => hostname !== "127.0.0.1",
    (route) => requested.push(route.request().url()) && route.abort(),
  );
  const markup = '<script>document.title="run"</script><img src=x onerror="document.title=1">';
  const markdown = `${markup} [go](javascript:alert(1)) ![pixel](https://tracker.invalid/p.png)`;
  const call = agent.call("ask_user", {
    title: markup,
    description: markdown,
    options: [{ label: markup, description: markdown, preview: markdown }],
  });
  await ui.waitForQuestion(markup);
  await expect(ui.card.locator("script, img, a[href^=javascript]")).toHaveCount(0);
  await expect(ui.card.getByRole("link", { name: "pixel" })).toHaveCount(3);
  await expect(ui.card).toContainText("[go](javascript:alert(1))");
  await ui.choose(markup);
  await ui.submit();
  expect((await call).selection).toBe(markup);
  expect(requested).toEqual([]);
});
