import { defineConfig } from "@playwright/test";
import { findBrowser, onPath, QUIET_FLAGS } from "./scripts/lib/browser.ts";

/** Chromium draws parts of its own toolbar as web pages, even when headless. That cost 0.9 s of processor time a test. */
const NO_TOOLBAR_PAGES =
  "--disable-features=InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess";

/** The same engine without the browser's own interface, where opening a page for each test costs far less. */
const executablePath = onPath("chromium-headless-shell") ?? (await findBrowser());

export default defineConfig({
  testDir: "e2e",
  // Installs from a git URL take minutes, so they have a script of their own.
  testIgnore: process.env.npm_lifecycle_event === "test:git" ? [] : "from-git.spec.ts",
  fullyParallel: true,
  globalSetup: "./e2e/support/build-card-page.ts",
  // A worker fixture that only some files have would restart each worker and its browser, so all are in fixtures.ts.
  workers: 6,
  projects: [
    // These mostly wait out a real time limit, so they run beside the others.
    { name: "waiting", grep: /@waits/, workers: 2 },
    // Even a busy test waits for each card to take answers, so there are more workers than cores.
    { name: "busy", grepInvert: /@waits/, workers: 4 },
  ],
  forbidOnly: true,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: {
    viewport: { width: 680, height: 760 },
    launchOptions: { executablePath, args: [...QUIET_FLAGS, NO_TOOLBAR_PAGES] },
  },
});
