import { expect } from "@playwright/test";

/** One line for each argument or field of a JSON Schema and each type or value that it takes. */
export function schemaLines(schema, path) {
  const { type, enum: values, anyOf = [], items, properties = {} } = schema;
  const own = values?.map((value) => `= ${value}`) ?? (type ? [`is ${type}`] : []);
  return [
    path,
    ...own.map((fact) => `${path} ${fact}`),
    ...anyOf.flatMap((choice) => schemaLines(choice, path).slice(1)),
    ...(items ? schemaLines(items, `${path}[]`) : []),
    ...Object.entries(properties).flatMap(([name, inner]) => schemaLines(inner, `${path}.${name}`)),
  ];
}

/** The arguments that a call may not leave out. */
export function requiredArguments({ items, properties = {}, required = [] }, path) {
  return [
    ...required.map((name) => `${path}.${name}`),
    ...(items ? requiredArguments(items, `${path}[]`) : []),
    ...Object.entries(properties).flatMap(([name, inner]) => requiredArguments(inner, `${path}.${name}`)),
  ];
}

/** Fields whose value differs from run to run, or is advice that may be reworded. */
const VARYING = /^(action_id|age_s|decision_at|sent_at|next|note|url|_untrusted_content_note)$/;

/** A result with each varying value replaced by its type. */
function steady(result) {
  const text = JSON.stringify(result, (key, value) => (VARYING.test(key) ? `<${typeof value}>` : value));
  return JSON.parse(text.replace(/r[0-9a-f]{16}/g, "<id>").replace(/"[^"]*notes\.txt"/g, '"<path>"'));
}

const options = [{ label: "Vitest" }, { label: "Jest" }];

/** Uses every tool as an agent and a person would, and returns each result by name. */
export async function useEveryTool(agent, ui) {
  const results = {};
  const shown = (title) => ui.waitForQuestion(title);

  const explained = agent.call("ask_user", { title: "Which runner?", options });
  await shown("Which runner?");
  await ui.explain("Jest", "Is it slower?");
  results.explain = await explained;
  const { id } = results.explain;
  results.look = await agent.call("await_decision", { id, explanation: "A little.", timeout_s: 0 });
  results.inbox = await agent.call("inbox_status");
  await expect(ui.card).toContainText("A little.");
  const picked = agent.call("await_decision", { id });
  await ui.choose("Jest");
  await ui.comment("We know it");
  await ui.card
    .locator("input[type=file]")
    .setInputFiles({ name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("x") });
  await expect(ui.card).toContainText("notes.txt");
  await ui.submit();
  results.choice = await picked;

  const ticked = agent.call("ask_user_multiple", { title: "Keep which?", options, allow_other: true });
  await shown("Keep which?");
  await ui.choose("Vitest");
  await ui.other("Mocha");
  await ui.submit();
  results.multiple = await ticked;

  const skipped = agent.call("ask_user", { title: "Add CI?", options });
  await shown("Add CI?");
  await ui.skip();
  results.skip = await skipped;

  const questions = [
    { id: "branch", question: "Branch name?" },
    { id: "push", question: "Push it?", type: "yes_no" },
  ];
  const filled = agent.call("request_user_input", { title: "Release", questions });
  await shown("Release");
  await ui.textbox("Branch name?").fill("main");
  await ui.choose("Yes");
  await ui.submit();
  results.form = await filled;

  const preview = { format: "text", body: "git push" };
  const approved = agent.call("request_approval", { title: "Push?", preview, payload: { n: 1 }, untrusted: true });
  await shown("Push?");
  await ui.button("Approve").click();
  results.approval = await approved;
  results.report = await agent.call("report_result", { id: results.approval.id, status: "executed" });

  const rejected = agent.call("request_approval", { title: "Push again?", preview });
  await shown("Push again?");
  await ui.button("Reject").click();
  results.rejection = await rejected;

  results.assumed = await agent.call("request_user_input", { questions: [{ question: "Port?", assumption: "8080" }] });
  results.withdrawal = await agent.call("report_result", { id: results.assumed.id, status: "withdrawn" });

  const woken = agent.call("await_decision");
  await ui.textbox("Message").fill("Check the lock file");
  await ui.button("Send message").click();
  results.message = await woken;

  const reviewed = agent.raw("interactive_feedback", { summary: "The module is split." });
  await expect(ui.card).toContainText("The module is split.");
  await ui.textbox("Feedback").fill("Rename it too");
  await ui.submit();
  expect((await reviewed).content[0].text).toContain("Rename it too");

  return steady(results);
}
