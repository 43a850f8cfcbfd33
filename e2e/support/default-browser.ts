import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { connectAgent } from "../../scripts/lib/agent.ts";
import { onPath } from "../../scripts/lib/browser.ts";
import { recordingLauncher } from "../../scripts/lib/processes.ts";
import { expect } from "./fixtures.ts";

/** Has an installed popask ask on a desktop with no Chromium and no xdg-open, where only its own files can open a tab. */
export async function opensDefaultBrowser(server, folder) {
  const programs = join(folder, "programs");
  mkdirSync(programs);
  symlinkSync(process.execPath, join(programs, "node"));
  for (const name of ["cut", "expr", "grep", "sed", "uname"]) symlinkSync(onPath(name), join(programs, name));
  const browser = recordingLauncher(programs);
  const env = {
    PATH: programs,
    WAYLAND_DISPLAY: join(programs, "display"),
    BROWSER: browser.env.POPASK_BROWSER,
    POPASK_BROWSER: "default",
    POPASK_WINDOW: "now",
  };
  const agent = await connectAgent(server, { env });
  try {
    const { id } = await agent.call("request_approval", { title: "Run?", preview: "make", wait: false });
    await expect.poll(browser.links).toEqual([expect.stringContaining(id)]);
    expect((await fetch(new URL("/", browser.links()[0]))).ok, "the link leads to a hub").toBe(true);
    await agent.call("report_result", { id, status: "withdrawn" });
  } finally {
    await agent.client.close();
  }
}
