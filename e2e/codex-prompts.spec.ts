import { expect } from "./support/fixtures.ts";
import { test } from "./support/hooks.ts";

test("Codex gets a bare decision, and its own prompt at once where no window can open", async ({
  hook,
  recorded,
  home,
  page,
}) => {
  const { command, patch } = recorded.codex;
  expect(await hook("codex", command).decision).toBeUndefined();
  expect(await hook("codex", command, { POPASK_BROWSER: "/no/such/browser" }).decision).toBeUndefined();
  const ui = await home.open(page);
  await expect(ui.card).toContainText("Nothing to answer");
  const { decision } = hook("codex", patch);
  await expect(ui.card).toContainText("1 file, 1 added");
  await ui.approve();
  expect(await decision).toEqual({ behavior: "allow" });
});
