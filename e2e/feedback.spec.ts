import { readFileSync } from "node:fs";
import { imageMeta } from "image-meta";
import { textOf } from "../scripts/lib/agent.ts";
import { expect, test } from "./support/fixtures.ts";
import { png } from "./support/page.ts";
import { impatient, runner } from "./support/samples.ts";

test.use({ sharesHub: true });

const summary = { summary: "Rebuilt the **settings** page." };

function giveFile(target, type, name, bytes) {
  const dispatch = (element, [type, name, base64]) => {
    const data = new DataTransfer();
    data.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
    const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
    element.dispatchEvent(type === "paste" ? new ClipboardEvent(type, init) : new DragEvent(type, init));
  };
  return target.evaluate(dispatch, [type, name, bytes.toString("base64")]);
}

test("a reply carries a pasted screenshot, and rounds read as one thread", async ({ agent, ui, page }) => {
  const screenshot = await png(page, 300, 200);
  const call = agent.raw("interactive_feedback", summary);
  await ui.textbox("Feedback").fill("The margin is off.");
  await giveFile(ui.textbox("Feedback"), "paste", "really-a-png.jpg", screenshot);
  await giveFile(ui.card, "drop", "unwanted.txt", Buffer.from("x"));
  await ui.button("Remove unwanted.txt").click();
  await page.reload();
  await expect(ui.card.getByRole("img", { name: "really-a-png.jpg" })).toBeVisible();
  await ui.submit();
  const reply = await call;
  expect(reply.structuredContent).toBeUndefined();
  expect(reply.content.slice(1)).toEqual([
    { type: "image", mimeType: "image/png", data: screenshot.toString("base64") },
  ]);
  expect(textOf(reply)).toMatch(
    /^Feedback from the person \(request r\w+\):\n\nThe margin is off\.\n\nAttached files:\n- [^\n]+$/,
  );
  expect(readFileSync(textOf(reply).split("\n- ")[1])).toEqual(screenshot);

  const second = agent.raw("interactive_feedback", { summary: "Mended the margin." });
  await expect(ui.card).toContainText(/Rebuilt the settings page.*The margin is off.*Mended the margin/s);
  await ui.skip();
  expect(textOf(await second)).toContain("skipped");
  const third = agent.raw("interactive_feedback", { summary: "Also mended the padding." });
  await ui.done();
  expect(textOf(await third)).toContain("ended the exchange");
});

test("a time-out is marked, and calling again resumes the card with its draft", async ({ startAgent, ui }) => {
  const agent = await startAgent(impatient);
  const first = textOf(await agent.raw("interactive_feedback", { ...summary, timeout: 1 }));
  expect(first).toMatch(/^\[interactive_feedback TIMEOUT\]/);
  await ui.textbox("Feedback").fill("Half written");
  expect(textOf(await agent.raw("interactive_feedback", summary))).toContain(/request r\w+/.exec(first)[0]);
  await agent.raw("interactive_feedback", { summary: "Still here, reworded." });
  await expect(ui.card).toContainText("Still here, reworded.");
  await expect(ui.textbox("Feedback")).toHaveValue("Half written");
  await ui.submit();
  await expect(ui.card).toContainText("Saved");
  expect(textOf(await agent.raw("interactive_feedback", summary))).toContain("Half written");
});

test("conversations in one process keep apart", async ({ agent, ui }) => {
  const [one, two] = ["one", "two"].map((conversation_id) =>
    agent.raw("interactive_feedback", { ...summary, conversation_id }),
  );
  await expect(ui.page.getByRole("navigation", { name: "Inbox" }).getByRole("button")).toHaveCount(2);
  await ui.textbox("Message").fill("Only for one");
  await ui.page
    .getByLabel("Send to")
    .selectOption({ label: await ui.page.getByRole("option", { name: "(one)" }).textContent() });
  await ui.button("Send message").click();
  expect(textOf(await one)).toContain("Only for one");
  expect(await agent.call("inbox_status", { conversation_id: "two" })).toMatchObject({ pending: 1, updates: [] });
  const [{ id }] = (await agent.call("inbox_status", { conversation_id: "two" })).requests;
  await agent.raw("report_result", { id, status: "withdrawn" });
  expect(textOf(await two)).not.toContain("Only for one");
});

test("huge screenshots are scaled into the budget, and a file over the limit is refused", async ({
  agent,
  ui,
  page,
}) => {
  const buffer = await png(page, 9000, 3000, { noise: true });
  const noisy = await png(page, 700, 700, { noise: true });
  const call = agent.raw("ask_user", runner);
  const attach = (...files) =>
    page.getByLabel("Attach files").setInputFiles(files.map(([name, buffer]) => ({ name, buffer, mimeType: "" })));
  await ui.choose("Jest");
  await ui.comment("See these");
  // Made in the page, since sending 21 MB into it is slow.
  await ui.card.evaluate((card) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new ArrayBuffer(21 * 1024 * 1024)], "video.mov"));
    card.dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer }));
  });
  await expect(ui.card.getByRole("alert")).toContainText("video.mov was not attached. It is over the limit of 20 MB.");
  await attach(["wide.png", buffer], ["noisy.png", noisy], ["log.txt", Buffer.from("text")]);
  await ui.submit();
  const { content, structuredContent } = await call;
  expect(structuredContent).toMatchObject({
    comments: "See these",
    attachments: ["wide.png", "noisy.png", "log.txt"].map((name) => expect.stringContaining(name)),
  });
  expect(readFileSync(structuredContent.attachments[0]).equals(buffer)).toBe(true);
  const images = content.slice(1);
  expect(images).toHaveLength(2);
  expect(images[0].data.length + images[1].data.length).toBeLessThan(1_000_000);
  const { width, height, type } = imageMeta(Buffer.from(images[0].data, "base64"));
  expect(width).toBeLessThanOrEqual(2000);
  expect(width / height).toBeCloseTo(3, 1);
  expect(images[0].mimeType).toBe(`image/${type.replace("jpg", "jpeg")}`);
});
