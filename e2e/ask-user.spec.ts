import { basename } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { textOf } from "../scripts/lib/agent.ts";
import { expect, test } from "./support/fixtures.ts";
import { runner, yesNo } from "./support/samples.ts";

test.use({ sharesHub: true });

test("a pick comes back with its comments, in the text and the structure alike", async ({ startAgent, ui, folder }) => {
  const agent = await startAgent({ name: "claude-code", cwd: folder });
  const call = agent.raw("ask_user", runner);
  await expect(ui.card).toContainText(`Claude Code in ${basename(folder)}`);
  await expect(ui.option("Vitest")).toHaveAccessibleDescription("Recommended Fast, and shares the Vite config.");
  await expect(ui.option("Vitest")).not.toBeChecked();
  await expect(ui.page).toHaveTitle(`(1) ${await ui.waitForQuestion()} – ${basename(folder)} – popask`);
  await ui.choose("Jest");
  await ui.comment("We know it.");
  await ui.submit();
  const reply = await call;
  const expected = { status: "answered", action: "submit", selection: "Jest", index: 1, comments: "We know it." };
  expect(reply.structuredContent).toEqual({ id: expect.any(String), ...expected });
  expect(JSON.parse(textOf(reply))).toEqual(reply.structuredContent);
  await expect(ui.card).toContainText("Delivered to Claude Code");
  expect(await agent.call("await_decision", { id: reply.structuredContent.id })).toEqual(reply.structuredContent);
});

test("Send without picking tells the agent that the comment is the answer", async ({ agent, ui }) => {
  const call = agent.call("ask_user", runner);
  await ui.waitForQuestion();
  await expect(ui.button("Send without picking")).toBeHidden();
  await ui.comment("Neither, delete that test");
  await ui.click("Send without picking");
  expect(await call).toEqual({
    id: expect.any(String),
    status: "skipped",
    action: "skip",
    comments: "Neither, delete that test",
    note: expect.stringMatching(/^The person picked none of the options. What they wrote is their answer/),
  });
});

test("in a narrow window the eye brings a preview up from below the fold", async ({ agent, ui, page }) => {
  await page.setViewportSize({ width: 390, height: 560 });
  const options = ["A", "B", "C"].map((label) => ({ label, preview: `The plan for ${label}.` }));
  agent.call("ask_user", { title: "Which?", description: "A line.\n\n".repeat(3), options });
  await ui.click("Preview B");
  await expect(ui.card.getByText("The plan for B.")).toBeInViewport({ ratio: 1 });
});

test("Other carries its label, its text survives another pick, and a skip keeps the comments", async ({
  agent,
  ui,
}) => {
  const call = agent.call("ask_user", { ...runner, allow_other: true, other_label: "Something else" });
  await ui.other("node:test");
  await expect(ui.option("Something else")).toBeChecked();
  await ui.page.keyboard.press("Escape");
  await ui.choose("Jest");
  await expect(ui.textbox("Your answer")).toHaveValue("node:test");
  await expect(ui.card).toContainText("won’t be sent");
  await ui.choose("Something else");
  await ui.submit();
  expect(await call).toEqual({
    id: expect.any(String),
    status: "answered",
    action: "submit",
    selection: "node:test",
    other: true,
  });

  const skipped = agent.call("ask_user", yesNo("Add CI?"));
  await ui.waitForQuestion("Add CI?");
  await ui.click("Submit");
  await expect(ui.card.getByRole("alert")).toHaveText("Pick one option.");
  await ui.comment("Later.");
  await ui.skip();
  expect(await skipped).toMatchObject({
    status: "skipped",
    action: "skip",
    comments: "Later.",
    note: expect.stringMatching(/Do not ask/),
  });
});

test("Explain goes several rounds in place, and keeps the draft", async ({ agent, ui }) => {
  const call = agent.call("ask_user", runner);
  await ui.choose("Vitest");
  await ui.explain("Jest", "Is it slower?");
  const first = await call;
  expect(first).toMatchObject({ status: "pending", reason: "explanation_requested", action: "request_explanation" });
  expect(first).toMatchObject({
    explainOption: "Jest",
    index: 1,
    explainMessage: expect.stringContaining("Is it slower?"),
  });
  await expect(ui.textbox("Comments")).toHaveValue("");
  await expect(ui.button("Explain Vitest")).toBeDisabled();

  const second = agent.call("await_decision", { id: first.id, explanation: "About **twice** as slow." });
  await expect(ui.page.locator(".option", { has: ui.page.getByLabel("Jest", { exact: true }) })).toContainText(
    "About twice as slow.",
  );
  await ui.explain("Vitest");
  expect(await second).toMatchObject({ explainOption: "Vitest" });
  const third = agent.call("await_decision", { id: first.id });
  await expect(ui.button("Explain Jest")).toBeEnabled();
  await expect(ui.option("Vitest")).toBeChecked();
  await ui.submit();
  expect(await third).toMatchObject({ id: first.id, selection: "Vitest" });
});

test("asking again after Explain replaces the card only under the same title", async ({ agent, ui }) => {
  const call = agent.call("ask_user", yesNo("Add tests?"));
  await ui.choose("Yes");
  await ui.explain("No");
  await call;
  const again = agent.call("ask_user", { ...yesNo("Add tests?"), description: "They take an hour." });
  await expect(ui.card).toContainText("They take an hour.");
  await expect(ui.option("Yes")).toBeChecked();
  await expect(ui.page.getByRole("navigation", { name: "Inbox" })).toBeHidden();

  await ui.explain("Yes");
  await again;
  agent.call("ask_user", yesNo("Drop the table?"));
  await ui.page.getByRole("navigation", { name: "Inbox" }).getByRole("button", { name: "Drop the table?" }).click();
  await ui.waitForQuestion("Drop the table?");
  await expect(ui.card.getByRole("radio", { checked: true })).toHaveCount(0);
});

test("two options with one label are told apart, and a suffix stays in the selection", async ({ agent, ui }) => {
  const call = agent.call("ask_user", { options: ["Retry", "Retry (Recommended)"] });
  await ui.option("Retry").nth(1).check();
  await expect(ui.card.getByRole("radio", { checked: true })).toHaveCount(1);
  await ui.submit();
  expect(await call).toMatchObject({ selection: "Retry (Recommended)", index: 1 });
});

test("several picks keep to their bounds and come in option order, Other last", async ({ agent, ui }) => {
  const options = ["Auth", "CI", "Docs"];
  const call = agent.call("ask_user_multiple", { options, allow_other: true, min_selections: 2, max_selections: 3 });
  await ui.other("Search");
  await ui.click("Submit");
  await expect(ui.card.getByRole("alert")).toHaveText("Pick at least 2.");
  await ui.choose("Docs", "CI", "Auth");
  await ui.click("Submit");
  await expect(ui.card.getByRole("alert")).toHaveText("Pick at most 3.");
  await ui.option("CI").uncheck();
  await ui.submit();
  expect(await call).toMatchObject({ selections: ["Auth", "Docs", "Search"], indices: [0, 2], other: true });
});

test("360 kB of Japanese in a comment arrives byte for byte", async ({ agent, ui }) => {
  const comments = " 日本語のコメント🙂\n".repeat(12_000);
  const call = agent.call("ask_user", runner);
  await ui.choose("Jest");
  // As a paste does it. Typing it in would take the browser minutes.
  await ui.textbox("Comments").evaluate((box, text) => {
    box.value = text;
    box.dispatchEvent(new Event("input"));
  }, comments);
  await ui.submit();
  expect((await call).comments === comments).toBe(true);
});

test("a client on protocol 2026-07-28 is named and answered", async ({ home, ui }) => {
  const client = new Client(
    { name: "opencode", version: "2" },
    { versionNegotiation: { mode: { pin: "2026-07-28" } } },
  );
  await client.connect(new StdioClientTransport({ ...home.server, stderr: "ignore" }));
  try {
    await client.listTools();
    const call = client.callTool({ name: "ask_user", arguments: runner });
    await expect(ui.card).toContainText("opencode in");
    await ui.choose("Vitest");
    await ui.submit();
    expect((await call).structuredContent).toMatchObject({ action: "submit", selection: "Vitest" });
  } finally {
    await client.close();
  }
});

test("typing in Other goes on unbroken while the agent asks again with one more option", async ({ agent, ui }) => {
  const question = { ...runner, allow_other: true };
  const call = agent.call("ask_user", question);
  await ui.explain("Jest");
  await call;
  await ui.other("Use ");
  const again = agent.call("ask_user", { ...question, options: [{ label: "Mocha" }, ...runner.options] });
  const words = "the runner that ships with Node, since it needs no install";
  await ui.page.keyboard.type(words, { delay: 10 });
  await expect(ui.option("Mocha")).toBeVisible();
  await ui.submit();
  expect(await again).toMatchObject({ selection: `Use ${words}`, other: true });
});
