import { pageSocket } from "../scripts/lib/page-socket.ts";
import { expect, test } from "./support/fixtures.ts";
import { impatient, runner, yesNo } from "./support/samples.ts";

test("twenty calls from two projects, answered in reverse, each get their own answer", async ({
  startAgent,
  home,
  ui,
}) => {
  const agents = [await startAgent({ name: "Alpha" }), await startAgent({ name: "Beta" })];
  const ask = (_, n) =>
    agents[n % 2].call("ask_user", { title: `Q${n}.`, options: [`A${n}`], project_directory: `/p${n % 2}` });
  const calls = Array.from({ length: 20 }, ask);
  const inbox = ui.page.getByRole("navigation", { name: "Inbox" });
  await expect(inbox.getByRole("button")).toHaveCount(20);
  for (const n of [19, 18]) {
    await inbox.getByRole("button", { name: `Q${n}.` }).click();
    await ui.choose(`A${n}`);
    await expect(ui.card).toContainText(n % 2 ? "Beta in p1" : "Alpha in p0");
    await ui.submit();
    await calls[n];
  }
  const page = await pageSocket(await home.url());
  for (const { id } of page.snapshot.requests.reverse()) {
    await page.call("answer", { id, submission: "s1", answer: { indices: [0] }, comments: "", files: [] });
  }
  expect((await Promise.all(calls)).map(({ selection }) => selection)).toEqual(calls.map((_, n) => `A${n}`));
});

test("a new request leaves focus, caret and the card where they are", async ({ startAgent, agent, ui }) => {
  await (await startAgent(impatient)).call("ask_user", runner);
  const comments = ui.textbox("Comments");
  await comments.pressSequentially("ac");
  await comments.press("ArrowLeft");
  const place = await ui.option("Jest").boundingBox();
  agent.call("ask_user", yesNo("Urgent?"));
  await expect(ui.page.getByRole("button", { name: "Urgent?" })).toBeVisible();
  await ui.page.keyboard.type("b");
  await expect(comments).toHaveValue("abc");
  expect(await ui.option("Jest").boundingBox()).toEqual(place);
  await ui.skip();
  await ui.waitForQuestion("Urgent?");
});

test("a narrow window still shows how many requests are open", async ({ agent, ui, page }) => {
  await page.setViewportSize({ width: 360, height: 760 });
  // Later and Agents, which a desktop window has too, leave the inbox this much less room.
  await page.locator(".tools").evaluate((tools) => tools.style.setProperty("padding-left", "5rem"));
  for (const title of ["Which runner?", "Which linter?", "Which bundler?"])
    agent.call("ask_user", { ...runner, title });
  await page.getByRole("navigation", { name: "Inbox" }).getByRole("button", { name: "Which bundler?" }).click();
  await ui.waitForQuestion("Which bundler?");
  await expect(page.getByTitle("3 open requests")).toBeInViewport({ ratio: 0.9 });
});
