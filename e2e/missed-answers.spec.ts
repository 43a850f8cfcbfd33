import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./support/fixtures.ts";
import { png } from "./support/page.ts";
import { impatient, runner } from "./support/samples.ts";

/** Answers a call, and then sends the cancellation that would have crossed its result. */
async function answerThenCancel(agent, ui) {
  const { transport } = agent.client;
  const send = transport.send.bind(transport);
  let requestId: unknown;
  transport.send = (message) => {
    requestId ??= message.id;
    return send(message);
  };
  const call = agent.call("ask_user", runner);
  await ui.choose("Jest");
  await ui.submit();
  const { id } = await call;
  await expect(ui.card).toContainText("Delivered");
  await send({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId } });
  return id;
}

test("a cancellation that comes after the result has the answer told again", async ({ agent, ui }) => {
  const id = await answerThenCancel(agent, ui);
  await expect(ui.card).toContainText("it will be told again");
  const { updates } = await agent.call("inbox_status");
  expect(updates).toMatchObject([{ id, selection: "Jest", possibly_repeated: true }]);
  await expect(ui.card).toContainText("Delivered");
});

test("opencode's cancellation after every result casts no doubt", async ({ startAgent, ui }) => {
  const agent = await startAgent({ name: "opencode" });
  await answerThenCancel(agent, ui);
  for (let calls = 0; calls < 2; calls++) expect((await agent.call("inbox_status")).updates).toEqual([]);
});

test("an approval is not replayed for a changed picture, and a resumed ask leaves no copies", async ({
  startAgent,
  ui,
  home,
  folder,
}) => {
  const agent = await startAgent({ ...impatient, cwd: folder });
  const post = { title: "Post this?", preview: { format: "markdown", body: "![banner](banner.png)" } };
  writeFileSync(join(folder, "banner.png"), await png(ui.page, 40, 20));
  const { id } = await agent.call("request_approval", post);
  expect((await agent.call("request_approval", post)).id).toBe(id);
  expect(readdirSync(join(home.path, "files"))).toHaveLength(1);
  await ui.approve();
  await expect(ui.card).toContainText("Saved");
  writeFileSync(join(folder, "banner.png"), await png(ui.page, 20, 40));
  expect(await agent.call("request_approval", post)).toMatchObject({ status: "pending" });
});

test("a message over 10 MiB is refused by name, and other calls go on", async ({ agent, ui }) => {
  const waiting = agent.call("ask_user", runner);
  const huge = agent.call("ask_user", { ...runner, description: "x".repeat(11 * 1024 * 1024) });
  await expect(huge).rejects.toThrow("over the limit of 10 MiB");
  expect((await agent.call("inbox_status")).pending).toBe(1);
  await ui.skip();
  expect((await waiting).status).toBe("skipped");
});

test("with the home deleted, the agent is told that its request is gone", async ({ agent, ui, home }) => {
  const call = agent.call("ask_user", runner);
  await ui.waitForQuestion();
  // The hub may be saving a file at this moment.
  await expect(() => rmSync(home.path, { recursive: true })).toPass();
  await expect(call).rejects.toThrow("files were deleted");
  await expect(ui.page.getByRole("alert")).toContainText("Run popask open");
});

test("under a new endpoint the request goes on, and nobody is said to have closed the window", async ({
  agent,
  ui,
  home,
  context,
}) => {
  const call = agent.call("ask_user", runner);
  await ui.waitForQuestion();
  writeFileSync(join(home.path, "endpoints", "2.json"), "{}");
  await expect.poll(agent.stderr).toContain("Open this link");
  const next = await home.open(await context.newPage());
  await next.choose("Jest");
  await next.submit();
  expect((await call).selection).toBe("Jest");
});
