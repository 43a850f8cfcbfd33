import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { PopaskPage } from "popask/playwright";

/** Opens the `count`th link that a recording launcher is given, as a window that popask opened. */
export async function followLaunch(launcher, context, count = 1) {
  await expect.poll(() => launcher.links().length).toBe(count);
  const blank = await context.newPage();
  // A page opened by script starts with one history entry, as a new window does.
  const [page] = await Promise.all([
    context.waitForEvent("page"),
    blank.evaluate((url) => window.open(url, "_blank", "noopener"), launcher.links().at(-1)),
  ]);
  await blank.close();
  return new PopaskPage(page);
}

/** Waits until the card takes answers. */
export async function ready(ui, button = "Submit") {
  await expect(ui.button(button)).toBeEnabled();
}

export async function press(ui, ...keys) {
  for (const key of keys) await ui.page.keyboard.press(key);
}

/** Tabs to a control, and fails if that takes more than `most` presses. */
export async function tabTo(ui, locator, most = 12) {
  for (let presses = 0; presses < most; presses++) {
    await press(ui, "Tab");
    if (await locator.evaluate((element) => element === document.activeElement)) return;
  }
  throw new Error(`Not reached in ${most} Tabs.`);
}

/** Pins it first. A page that is slow to close says that it is hidden, and a new request then counts as not seen. */
export async function closeAfterReading(ui) {
  await ui.click("Pin window open");
  await ui.page.close();
}

/** Makes the page believe that it is out of sight, which a headless one never is. */
export function hide(page) {
  return page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
}

/** Holds back the page's scripts whose text matches, as a slow link would. Returns what lets them through. */
export async function holdScripts(page, matching = /./) {
  let letThrough = () => {};
  const mayLoad = new Promise((resolve) => {
    letThrough = resolve;
  });
  await page.route("**/assets/*.js", async (route) => {
    const built = new URL(`../../dist/web${new URL(route.request().url()).pathname}`, import.meta.url);
    if (matching.test(readFileSync(built, "utf8"))) await mayLoad;
    await route.continue();
  });
  return letThrough;
}

/** A call through the page's own socket, so that all it has sent before has reached the hub. */
export async function settle(ui) {
  await ui.button("History").click();
  await expect(ui.page.getByText(/Nothing has been decided|of \d+$/)).toBeVisible();
  await ui.button("History").click();
}

/** A PNG drawn by the browser. Noise makes it as large as a real screenshot. */
export async function png(page, width, height, { noise = false } = {}) {
  const draw = ([width, height, noise]) => {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const context = canvas.getContext("2d");
    context.fillStyle = "teal";
    context.fillRect(0, 0, width, height);
    const patch = context.createImageData(Math.min(width, 700), Math.min(height, 700));
    if (noise)
      context.putImageData(
        new ImageData(
          patch.data.map(() => Math.random() * 256),
          patch.width,
        ),
        0,
        0,
      );
    return canvas.toDataURL("image/png").split(",")[1];
  };
  return Buffer.from(await page.evaluate(draw, [width, height, noise]), "base64");
}
