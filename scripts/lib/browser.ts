import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Browser, LaunchOptions } from "@playwright/test";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"];
const PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
];

/** A test browser resolves this to loopback, so that a Host which a proxy keeps is not a loopback name. */
export const PUBLIC_NAME = "desk.test";

/** Keeps a test browser from calling home. */
export const QUIET_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  "--disable-gpu",
  `--host-resolver-rules=MAP ${PUBLIC_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost`,
];

export function onPath(name: string): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

/** An installed Chromium-family browser, else the one that Playwright has downloaded. */
export async function findBrowser(): Promise<string | undefined> {
  const { chromium } = await import("@playwright/test");
  return [...NAMES.map(onPath), ...PLACES, chromium.executablePath()].find((path) => path && existsSync(path));
}

export async function launchBrowser(options: LaunchOptions = {}): Promise<Browser> {
  const { chromium } = await import("@playwright/test");
  const executablePath = await findBrowser();
  if (!executablePath) throw new Error("No Chromium-family browser was found. Run npm test once to set one up.");
  return chromium.launch({ executablePath, args: QUIET_FLAGS, ...options });
}
