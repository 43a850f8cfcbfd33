import { assumed, irreversible, timeOff } from "../scripts/lib/samples.ts";
import { expect, test } from "./support/fixtures.ts";
import { runner } from "./support/samples.ts";

test.use({ sharesHub: true });

test.describe("far from the hub's time zone", () => {
  test.use({ timezoneId: "Pacific/Kiritimati" });

  test("a time-off form checks its dates, and reads them as people type", async ({ agent, ui, page }) => {
    const inDays = (days) =>
      page.evaluate((days) => new Date(Date.now() + days * 864e5).toLocaleDateString("sv"), days);
    const call = agent.call("request_user_input", timeOff);
    const [start, end] = [ui.textbox("First day"), ui.textbox("Day you are back")];
    await start.fill("today");
    await end.fill("31 Feb 2099");
    await ui.click("Submit");
    await expect(start).toHaveAccessibleDescription(/or later/);
    await expect(end).toHaveAccessibleDescription(/Enter a date/);
    await expect(ui.card).toContainText("3 of 4 left");

    await start.fill("in 3 days");
    await end.fill("tomorrow");
    await expect(end).toHaveAccessibleDescription(/Must be after “First day”/);
    await end.fill("03/04/2099");
    await ui.click("Submit");
    await expect(ui.button("Wednesday, 4 March 2099")).toBeVisible();
    await ui.button("Friday, 3 April 2099").click();
    await ui.choose("No");
    await ui.submit();
    expect(await call).toMatchObject({ status: "answered", question_ids: ["start", "end", "reachable", "handover"] });
    expect((await call).answers).toEqual([
      { id: "start", question: "First day", value: await inDays(3) },
      { id: "end", question: "Day you are back", value: "2099-04-03" },
      { id: "reachable", question: "Can the team reach you?", value: false },
      { id: "handover", question: "Handover note", skipped: true },
    ]);
  });
});

test("Explain keeps a half-filled form, and a clarifying round starts from the earlier answers", async ({
  agent,
  ui,
}) => {
  const questions = [
    { question: "Budget?", type: "number" },
    { question: "Runner?", options: runner.options },
  ];
  const call = agent.call("request_user_input", { title: "Set-up", questions });
  await ui.textbox("Budget?").fill(" 1,500 ");
  await ui.button("1500").click();
  await ui.explain("Jest", "Why not this?");
  const { id, ...asked } = await call;
  expect(asked).toMatchObject({
    question_id: "q2",
    explainOption: "Jest",
    explainMessage: expect.stringContaining("Why not this?"),
  });
  const answer = agent.call("await_decision", { id, explanation: "It is slower." });
  await expect(ui.card).toContainText("It is slower.");
  await ui.choose("Jest");
  await ui.submit();
  expect((await answer).answers.map(({ value }) => value)).toEqual([1500, "Jest"]);

  const clarify = {
    title: "One more",
    follows: id,
    questions: [{ question: "Per month?", type: "yes_no" }, ...questions],
  };
  const second = agent.call("request_user_input", clarify);
  await expect(ui.card.getByRole("list", { name: "Earlier in this thread" })).toContainText("Budget? → 1500");
  await ui.choose("Yes");
  await ui.submit();
  expect((await second).answers.map(({ value }) => value)).toEqual([true, 1500, "Jest"]);
  await expect(agent.call("request_user_input", { questions, follows: "nothing" })).rejects.toThrow(
    "follows names no request",
  );
});

test("an assumption is overturned while the agent works, and heard once", async ({ agent, ui }) => {
  const { id, ...first } = await agent.call("request_user_input", assumed);
  expect(first).toMatchObject({ status: "pending", reason: "not_waited", question_ids: ["q1"] });
  await expect(ui.card).toContainText("Going with the experiment plan");
  await ui.choose("Everyone at once");
  await ui.submit();
  await expect(ui.card).toContainText("has not heard it yet");
  const { updates } = await agent.call("inbox_status");
  expect(updates).toMatchObject([
    {
      kind: "answer",
      id,
      answers: [{ value: "Everyone at once" }],
      note: expect.stringMatching(/departs from your assumption/),
    },
  ]);
  await expect(ui.card).toContainText("Delivered");
  expect((await agent.call("inbox_status")).updates).toEqual([]);
});

test("Confirm is an answer, and a request_key names one request", async ({ agent, ui }) => {
  const { id } = await agent.call("request_user_input", { ...assumed, request_key: "roll-out" });
  expect((await agent.call("request_user_input", { ...assumed, title: "Reworded", request_key: "roll-out" })).id).toBe(
    id,
  );
  await ui.button("Confirm").click();
  const { question, assumption } = assumed.questions[0];
  expect((await agent.call("await_decision", { id })).answers).toEqual([
    { id: "q1", question, confirmed: true, assumption },
  ]);
});

test("a standing assumption shows the question that depends on it", async ({ agent, ui }) => {
  const questions = [
    { id: "db", question: "Database?", options: ["Postgres", "MySQL"], assumption: "Postgres" },
    { id: "schema", question: "Schema?", when: { db: "Postgres" } },
  ];
  const call = agent.call("request_user_input", { questions });
  await ui.button("Confirm").click();
  await expect(ui.textbox("Schema?")).toHaveAccessibleDescription(/needs an answer/);
  await ui.textbox("Schema?").fill("app");
  await ui.button("Confirm").click();
  expect((await call).answers).toMatchObject([{ confirmed: true }, { value: "app" }]);
});

test("skipping an irreversible question is not consent", async ({ agent, ui }) => {
  const call = agent.call("request_user_input", irreversible);
  await expect(ui.card).toContainText("run_migration");
  await expect(ui.card).toContainText("If you skip: keeping the table");
  await expect(ui.button("Confirm")).toBeHidden();
  await ui.skip();
  const { question, assumption } = irreversible.questions[0];
  expect(await call).toMatchObject({
    status: "skipped",
    note: expect.stringMatching(/not consent: do not run run_migration/),
  });
  expect((await call).answers).toEqual([{ id: "q1", question, skipped: true, assumption }]);
});

test("final_reply blocks, and withdrawing keeps what was typed on show", async ({ agent, ui }) => {
  const questions = [{ question: "Anything else?", assumption: "nothing" }];
  const call = agent.call("request_user_input", { questions, final_reply: "All **three** fixes are in." });
  await expect(ui.card).toContainText("All three fixes are in.");
  await ui.textbox("Anything else?").fill("A long thought");
  const [{ id }] = (await agent.call("inbox_status")).requests;
  for (const _time of [1, 2]) await agent.call("report_result", { id, status: "withdrawn", detail: "Found it" });
  expect((await call).status).toBe("withdrawn");
  await expect(ui.card).toContainText("Withdrawn: Found it");
  await expect(ui.textbox("Anything else?")).toHaveValue("A long thought");
  await expect(ui.button("Submit")).toBeDisabled();
});
