import { applyPatch } from "diff";
import { announcement, patch } from "../scripts/lib/samples.ts";
import { expect, test } from "./support/fixtures.ts";
import { command, impatient } from "./support/samples.ts";

test.use({ sharesHub: true });

test("an approval echoes what was approved, and its report shows in history", async ({ agent, ui }) => {
  const payload = { nested: [null, "", { n: "1" }] };
  const call = agent.call("request_approval", { ...patch, payload });
  await expect(ui.card).toContainText("Untrusted content");
  await expect(ui.card.locator(".diff-line.removed")).toHaveText(/^42-/);
  await expect(ui.button("Edit")).toBeHidden();
  await ui.approve();
  const { id, ...result } = await call;
  expect(result).toEqual({
    action_id: id,
    status: "approved",
    decision_at: expect.closeTo(Date.now() / 1000, -2),
    edited_by_human: false,
    preview: patch.preview,
    payload,
    _untrusted_content_note: expect.any(String),
  });
  for (const _time of [1, 2]) await agent.call("report_result", { id, status: "execute_failed", detail: "Conflict" });
  await ui.button("History").click();
  await expect(ui.card.getByRole("listitem")).toHaveText([/Approved.*Failed: Conflict/]);
});

test("an edit comes back with a diff that applies, line ends included", async ({ agent, ui }) => {
  const body = "Hello,\r\nit ships on Monday.\r\nBye";
  const call = agent.call("request_approval", { ...command(body), editable: ["preview.body"] });
  await ui.edit("Hello,\nit ships on Friday.\nBye");
  await expect(ui.card.locator(".diff-line.added")).toContainText("Friday");
  await ui.approve();
  const { edited_by_human, preview, diff } = await call;
  expect({ edited_by_human, preview }).toEqual({
    edited_by_human: true,
    preview: { format: "text", body: body.replace("Monday", "Friday") },
  });
  expect(applyPatch(body, diff)).toBe(preview.body);
});

test("links, source and hidden characters can be seen, and a rejection has its reason", async ({ agent, ui }) => {
  const call = agent.call("request_approval", { ...announcement, target_url: "https://bank.example@evil.example/pay" });
  await expect(ui.card.locator(".target b")).toHaveText("evil.example");
  await expect(ui.card.getByRole("link", { name: "changelog ‹https://example.com/changelog›" })).toBeVisible();
  await ui.button("Show source").click();
  await expect(ui.card).toContainText("[changelog](https://example.com/changelog)");
  await ui.comment("Not before Monday");
  await ui.reject();
  const rejected = await call;
  expect(rejected).toMatchObject({ status: "rejected", comments: "Not before Monday", edited_by_human: false });
  await expect(agent.call("report_result", { id: rejected.id, status: "executed" })).rejects.toThrow(
    "only for an approved",
  );

  agent.call("request_approval", command("echo ok\u202e\u200b\rrm -rf ~\u{e0041} 👩‍💻"));
  await expect(ui.card.locator("mark")).toHaveText(["U+202E", "U+200B", "U+000D", "U+E0041"]);
});

test("queued approvals are decided late, and a delivered one never covers a second ask", async ({
  startAgent,
  agent,
  ui,
}) => {
  const queued = await agent.call("request_approval", { ...command(), wait: false });
  expect(queued).toMatchObject({ status: "pending", reason: "not_waited", edited_by_human: false });
  const timedOut = await agent.call("await_decision", { action_id: queued.id, timeout_s: 0.2 });
  expect(timedOut).toMatchObject({ status: "pending", reason: "still_waiting" });
  const waiting = agent.call("await_decision", { id: queued.id });
  await ui.approve();
  expect((await waiting).status).toBe("approved");
  const again = await agent.call("request_approval", { ...command(), wait: false });
  expect(again.id).not.toBe(queued.id);

  // Nor does one that another agent never collected.
  await ui.approve();
  await expect(ui.card).toContainText("Saved");
  await agent.kill();
  await expect(ui.card).toContainText("has gone");
  expect((await (await startAgent(impatient)).call("request_approval", command())).status).toBe("pending");
});

test("an approval expires while it is shown @waits", async ({ agent, ui }) => {
  const result = await agent.call("request_approval", { ...command(), expires_in: 5 });
  expect(result).toMatchObject({ status: "expired", edited_by_human: false });
  expect(result.preview).toBeUndefined();
  await expect(ui.card).toContainText("Expired");
  await expect(ui.button("Approve")).toBeHidden();
});

test("a command that goes on after many empty lines says so", async ({ agent, ui }) => {
  await agent.call("request_approval", { ...command(`ls${"\n".repeat(81)}rm -rf build`), wait: false });
  await expect(ui.card).toContainText("The text goes on after 80 empty lines.");
});
