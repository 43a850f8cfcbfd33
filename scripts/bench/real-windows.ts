import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { findBrowser, QUIET_FLAGS } from "../lib/browser.ts";
import { start } from "../lib/processes.ts";

/** Runs in each window: reports the first frame that shows each marker, and each click. */
function watch() {
  const reported = new Set<string>();
  const report = (what: string) => console.debug(`bench ${JSON.stringify([what, Date.now()])}`);
  const check = () => {
    const [marker] = /Marker \d+ /.exec(document.body?.textContent ?? "") ?? [];
    if (!marker || reported.has(marker)) return;
    reported.add(marker);
    requestAnimationFrame(() => report(marker));
  };
  new MutationObserver(check).observe(document, { childList: true, subtree: true, characterData: true });
  addEventListener("click", () => report("click"), true);
}

export type Desktop = Awaited<ReturnType<typeof startDesktop>>;

/** A screen with Chromium running on it. A server that runs `google-chrome` with `env` gets a real window there. */
export async function startDesktop(folder: string) {
  const screen = start("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp", "-noreset"]);
  await once(screen.child.stdout, "data");
  const [bin, profile, executablePath] = [join(folder, "desktop-bin"), join(folder, "profile"), await findBrowser()];
  const env = { DISPLAY: `:${screen.output.stdout.trim()}`, HOME: folder, PATH: `${bin}:/usr/bin:/bin` };
  mkdirSync(bin);
  const script = `#!/bin/sh\nexec '${executablePath}' --no-sandbox --user-data-dir='${profile}' "$@"\n`;
  writeFileSync(join(bin, "google-chrome"), script, { mode: 0o755 });

  const options = { executablePath, env, headless: false, viewport: null, args: QUIET_FLAGS };
  const context = await chromium.launchPersistentContext(profile, options);
  // tsx wraps each named function in this helper, which a function sent to the page would miss there.
  await context.addInitScript(`globalThis.__name = (named) => named; (${watch})()`);
  const reports = new Map<string, { at: number; page: Page | null }>();
  context.on("console", (message) => {
    if (!message.text().startsWith("bench ")) return;
    const [what, at] = JSON.parse(message.text().slice("bench ".length));
    reports.set(what, { at, page: message.page() });
  });

  return {
    env,
    context,
    lastClickAt: () => reports.get("click")?.at ?? Number.NaN,
    async shown(marker: string) {
      while (!reports.has(marker)) await context.waitForEvent("console");
      return reports.get(marker) as { at: number; page: Page };
    },
    /** Leaves only the browser's own first window. */
    closeWindows: () =>
      Promise.all(
        context
          .pages()
          .slice(1)
          .map((page) => page.close()),
      ),
    async close() {
      await context.close();
      screen.child.kill();
      await screen.done;
    },
  };
}
