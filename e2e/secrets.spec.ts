import { readFileSync, statSync } from "node:fs";
import { expect, test } from "./support/fixtures.ts";
import { settle } from "./support/page.ts";
import { filesHolding } from "./support/stored-files.ts";

test("an agent's secret is in one file that only its user reads, until the agent exits", async ({
  home,
  agent,
  ui,
}) => {
  const key = "-----BEGIN KEY-----\nzq81\n";
  const call = agent.raw("request_user_input", {
    questions: [{ question: "Key", secret: true }, { question: "Host" }],
  });
  await expect(ui.textbox("Key")).toHaveAttribute("type", "password");
  await ui.textbox("Key").evaluate((box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
  }, key);
  await ui.answer("Host", "example.test");
  await settle(ui);
  expect(filesHolding(home, "example.test")).toHaveLength(1);
  expect(filesHolding(home, "zq81")).toEqual([]);
  expect(await ui.page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain("zq81");
  await ui.submit();

  const result = await call;
  const { secret_file } = result.structuredContent.answers[0];
  expect(JSON.stringify(result)).not.toContain("zq81");
  expect(filesHolding(home, "zq81")).toEqual([secret_file]);
  expect([readFileSync(secret_file, "utf8"), statSync(secret_file).mode & 0o777]).toEqual([key, 0o600]);
  await expect(ui.card).toContainText("Key → A secret");
  await agent.kill();
  await expect.poll(() => filesHolding(home, "zq81")).toEqual([]);
});

test("popask stop deletes the secrets that agents hold", async ({ home, ui, popask }) => {
  const call = home.call("request_user_input", { questions: [{ question: "Key", type: "password" }] });
  await ui.answer("Key", "zq81");
  await ui.submit();
  const { secret_file } = (await call).structuredContent.answers[0];
  expect(filesHolding(home, "zq81")).toEqual([secret_file]);
  await popask(["stop"]).done;
  expect(filesHolding(home, "zq81")).toEqual([]);
});
