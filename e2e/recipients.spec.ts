import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { killHub } from "../scripts/lib/processes.ts";
import { expect, test } from "./support/fixtures.ts";
import { press, ready } from "./support/page.ts";
import { impatient, runner, yesNo } from "./support/samples.ts";

function project(folder, path) {
  const cwd = join(folder, path);
  mkdirSync(cwd, { recursive: true });
  return { ...impatient, name: "Claude Code", cwd };
}

const recipient = (ui) => ui.page.getByLabel("Send to").locator("option:checked");
const messagesOf = async (agent) => (await agent.call("inbox_status")).updates.map(({ text }) => text);

async function write(ui, text) {
  await ui.textbox("Message").fill(text);
  await press(ui, "Control+Enter");
  await expect(ui.textbox("Message")).toHaveValue("");
}

test("a message reaches only the agent that is named, or the successor that it is passed to", async ({
  startAgent,
  ui,
  folder,
}) => {
  const [acme, globex] = await Promise.all(["acme/web", "globex/web"].map((path) => startAgent(project(folder, path))));
  await globex.call("inbox_status");
  await acme.call("ask_user", runner);
  await expect(ui.card).toContainText("Claude Code in acme/web");
  await write(ui, "Left unread");
  await acme.kill();
  await ui.textbox("Message").fill("For acme");
  await expect(recipient(ui)).toHaveText("Claude Code in acme/web (gone, 1 unread)");
  await expect(ui.button("Send message")).toBeDisabled();
  await press(ui, "Control+Enter");
  await ui.textbox("Message").fill("");

  const successor = await startAgent(project(folder, "acme/web"));
  await successor.call("inbox_status");
  await expect(ui.page.getByLabel("Send to").locator("option")).toHaveCount(3);
  await expect(ui.button("Copy")).toBeVisible();
  await ui.button("Pass on").click();
  await expect(recipient(ui)).toHaveText(/^Claude Code #\w+ in acme\/web$/);
  await press(ui, "Control+Enter");
  await expect(ui.textbox("Message")).toHaveValue("");
  expect(await messagesOf(successor)).toEqual(["Left unread"]);

  // The box is empty and still has the focus, and it follows the next card.
  await globex.call("ask_user", yesNo("Deploy?"));
  await ui.waitForQuestion("Deploy?");
  await expect(recipient(ui)).toHaveText("Claude Code in globex/web");

  await write(ui, "Port ");
  await ready(ui);
  await ui.button("Edit message").click();
  await press(ui, "8", "1");
  await ui.page.getByLabel("Send to").selectOption({ index: 1 });
  await press(ui, "Control+Enter");
  await expect(ui.textbox("Message")).toHaveValue("");
  expect([await messagesOf(successor), await messagesOf(globex)]).toEqual([["Port 81"], []]);
  await expect(ui.card.locator("input:checked")).toHaveCount(0);
});

test("a message that is passed on reaches a successor that starts later", async ({ agent, startAgent, ui, page }) => {
  await agent.call("inbox_status");
  await write(ui, "Use port 81");
  await agent.kill();
  await ui.button("Pass on").click();
  await expect(page.getByText("Queued for the next agent in")).toBeVisible();
  await page.close();
  expect(await messagesOf(await startAgent())).toEqual(["Use port 81"]);
});

test("words taken back from an agent that has gone stay until they are discarded", async ({ agent, ui, page }) => {
  await agent.call("inbox_status");
  await write(ui, "Use port 81");
  await agent.kill();
  await expect(page.getByText(/^Unread/)).toBeVisible();
  await ui.button("Take back").click();
  await expect(page.getByText("Not sent: Use port 81")).toBeVisible();
  await page.reload();
  await expect(page.getByText("Not sent: Use port 81")).toBeVisible();
  await ui.button("Discard these words").click();
  await expect(page.getByText("Use port 81")).toBeHidden();
});

test("while the hub is away, Take back and an attachment wait and say so", async ({ agent, ui, home }) => {
  await agent.call("inbox_status");
  await write(ui, "Never mind");
  await expect(ui.button("Take back")).toBeVisible();
  // With the agent suspended nobody restarts the hub.
  process.kill(agent.pid, "SIGSTOP");
  try {
    killHub(home.path);
    await expect(ui.page.getByRole("alert")).toContainText("Connection lost");
    await ui.button("Take back").click();
    await expect(ui.page.getByText("Not taken back yet")).toBeVisible();
    const file = { name: "log.txt", mimeType: "", buffer: Buffer.from("x") };
    await ui.page.getByLabel("Add files to the message").setInputFiles(file);
    await expect(ui.page.getByText("Attaching…")).toBeVisible();
  } finally {
    process.kill(agent.pid, "SIGCONT");
  }
  await expect(ui.page.getByText("Not sent: Never mind")).toBeVisible({ timeout: 15_000 });
  await ui.button("Remove log.txt").click();
  await ui.button("Put back in the box").click();
  await expect(ui.textbox("Message")).toHaveValue("Never mind");
  expect(await messagesOf(agent)).toEqual([]);
});
