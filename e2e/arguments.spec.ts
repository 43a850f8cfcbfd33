import { textOf } from "../scripts/lib/agent.ts";
import cases from "./arguments.json" with { type: "json" };
import { expect, test } from "./support/fixtures.ts";
import { impatient, runner } from "./support/samples.ts";

test.use({ sharesHub: true });

test("arguments are read as models send them", async ({ startAgent, ui }) => {
  const agent = await startAgent({ env: { POPASK_WAIT_SECONDS: "0.01" } });
  for (const { name, tool, arguments: sent, shows } of cases.filter((each) => each.shows)) {
    await test.step(name, async () => {
      const { id, status } = await agent.call(tool, sent);
      expect(status).toBe("pending");
      await expect(ui.page).toHaveURL(new RegExp(id));
      await ui.waitForQuestion(shows.title);
      if (shows.text) await expect(ui.card).toContainText(shows.text);
      const controls = ui.card.getByRole(shows.multiple ? "checkbox" : "radio");
      expect(await controls.evaluateAll((all) => all.map((input) => input.ariaLabel))).toEqual(shows.options ?? []);
      await expect(ui.card.locator("input:checked")).toHaveCount(0);
      await expect(ui.card.getByText("Recommended", { exact: true })).toHaveCount(shows.recommended?.length ?? 0);
      for (const label of shows.recommended ?? [])
        await expect(ui.option(label)).toHaveAccessibleDescription("Recommended");
      await agent.call("report_result", { id, status: "withdrawn" });
    });
  }
});

test("what cannot be repaired is refused by name with a valid call, and the server lives on", async ({ agent }) => {
  for (const { name, tool, arguments: sent, error } of cases.filter((each) => each.error)) {
    const reply = await agent.raw(tool, sent);
    const [fault, example] = textOf(reply).slice(tool.length).split("A valid call: ");
    expect(reply.isError, name).toBe(true);
    for (const word of error) expect(fault, name).toContain(word);
    expect(example, name).toContain(`${tool}({`);
  }
  expect(await agent.call("inbox_status")).toEqual({ pending: 0, requests: [], updates: [] });
});

test("no argument supplies an answer or a time-out", async ({ startAgent }) => {
  const agent = await startAgent(impatient);
  const made = { timeout: 1, answers: { q: "Jest" }, selection: "Jest", status: "answered", action: "submit" };
  const result = await agent.call("ask_user", { ...runner, ...made });
  expect(result).toMatchObject({ status: "pending", action: "pending", reason: "still_waiting" });
  expect(result.selection).toBeUndefined();
  expect((await agent.call("inbox_status")).pending).toBe(1);
});

test("each limit is refused at once, by name", async ({ agent }) => {
  const many = (count) => Array.from({ length: count }, (_, index) => `Item ${index}`);
  await expect(agent.call("ask_user", { options: many(1001) })).rejects.toThrow(/options .*1,000 options/);
  await expect(agent.call("request_user_input", { questions: many(51) })).rejects.toThrow(/50 questions/);
  await expect(agent.call("ask_user", { ...runner, description: "あ".repeat(400_000) })).rejects.toThrow(
    /1 MB of text/,
  );
  const title = `![](data:image/png;base64,${"A".repeat(2_000_000)})`;
  await expect(agent.call("ask_user", { ...runner, title })).rejects.toThrow(/1 MB of text/);
  await expect(agent.call("await_decision", { id: "../endpoints/1" })).rejects.toThrow(/id names no request/);
});
