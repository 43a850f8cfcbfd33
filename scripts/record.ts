// Plays an agent and a person through a short story, and writes the README's screenshots and video to docs/media.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { demoExplanations, demoQuestion } from "../server/commands/demo-question.ts";
import { connectAgent, type TestAgent } from "./lib/agent.ts";
import { launchBrowser, onPath } from "./lib/browser.ts";
import { build, builtHelpers, type PopaskHome, type PopaskPage } from "./lib/built.ts";
import { root } from "./lib/run.ts";
import { announcement, patch } from "./lib/samples.ts";

/** The story is played this many times slower than the video shows it, so that a busy machine drops no frames. */
const SLOW_MOTION = 2;
const ENCODING = "-vf fps=25 -c:v libvpx-vp9 -crf 34 -b:v 0 -cpu-used 5 -row-mt 1 -pix_fmt yuv420p";
const media = join(root, "docs", "media");

const pause = (milliseconds: number) => delay(milliseconds * SLOW_MOTION);

/** Playwright's own recorder needs a download, so the frames go to the system's ffmpeg. */
async function film(page: Page, file: string, action: () => Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "popask-frames-"));
  const times: number[] = [];
  const session = await page.context().newCDPSession(page);
  session.on("Page.screencastFrame", ({ data, metadata, sessionId }) => {
    writeFileSync(join(folder, `${times.length}.jpg`), data, "base64");
    times.push(metadata.timestamp ?? Date.now() / 1000);
    // The last frame may come after the session has ended.
    session.send("Page.screencastFrameAck", { sessionId }).catch(() => {});
  });
  try {
    await session.send("Page.startScreencast", { format: "jpeg", quality: 95 });
    await action();
    await session.detach();
    const ends = [...times.slice(1), Date.now() / 1000];
    const frames = times.map(
      (time, n) => `file ${n}.jpg\nduration ${Math.max(0.001, (Number(ends[n]) - time) / SLOW_MOTION)}\n`,
    );
    // ffmpeg ignores the last duration unless a file follows it.
    writeFileSync(join(folder, "frames.txt"), `${frames.join("")}file ${times.length - 1}.jpg\n`);
    const flags = `-y -loglevel error -f concat -i frames.txt ${ENCODING}`;
    execFileSync("ffmpeg", [...flags.split(" "), file], { cwd: folder, stdio: "inherit" });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function story(agent: TestAgent, ui: PopaskPage) {
  const project = { project_directory: "shop-api" };
  const photograph = (name: string) => ui.page.screenshot({ path: join(media, name), caret: "hide" });

  const asked = agent.call("ask_user", { ...demoQuestion, ...project, allow_other: false });
  await ui.waitForQuestion();
  await pause(1500);
  await ui.click("Compare");
  await pause(2000);
  await ui.choose("Token bucket in Redis");
  await pause(800);
  await photograph("ask.png");
  await ui.explain("Token bucket in Redis", "What if Redis is down?");
  const [explanation] = demoExplanations;
  const answered = agent.call("await_decision", { id: (await asked).id, explanation, ...project });
  await pause(2500);
  await ui.submit();
  await answered;
  await pause(800);

  const preview = { ...patch.preview, body: patch.preview.body.replace("\u202e", "") };
  const reviewed = agent.call("request_approval", { title: patch.title, preview, ...project });
  await ui.waitForQuestion(patch.title);
  await pause(1500);
  await ui.note({ file: "src/orders.ts", line: 42 }, "Two retries can race here. Catch the unique violation.");
  await ui.click("Request changes");
  await reviewed;
  await pause(1200);

  const approved = agent.call("request_approval", { ...announcement, ...project });
  await ui.waitForQuestion(announcement.title);
  await pause(1500);
  await ui.edit(announcement.preview.body.replace("30% faster", "about twice as fast"));
  await pause(800);
  await photograph("approval.png");
  await ui.approve();
  await agent.call("report_result", { id: (await approved).id, status: "executed", detail: "Posted", ...project });
  await pause(2000);
}

/** A card's sending buttons are disabled for its first moment. */
async function photographWhenReady(ui: PopaskPage, button: string, name: string): Promise<void> {
  await ui.button(button).click({ trial: true });
  await ui.page.screenshot({ path: join(media, name), caret: "hide", animations: "disabled" });
}

async function photographPlainChoice(agent: TestAgent, ui: PopaskPage): Promise<void> {
  await ui.page.setViewportSize({ width: 680, height: 600 });
  const options = [
    { label: "Vitest", description: "Shares Vite's configuration", recommended: true },
    { label: "Jest", description: "What the other services use" },
    { label: "node:test", description: "No dependency" },
  ];
  agent.call("ask_user", { title: "Which test runner?", options, project_directory: "shop-api" });
  await ui.waitForQuestion("Which test runner?");
  await ui.page.reload();
  await ui.page.getByRole("radio", { name: /^Vitest/ }).check();
  await photographWhenReady(ui, "Submit", "choice.png");
  await ui.submit();
}

async function photographPermission(home: PopaskHome, ui: PopaskPage): Promise<void> {
  const command = "npm run migrate && npm test";
  const decided = home.prompt("Bash", { command, description: "Apply the orders migration, then run the tests" });
  await ui.waitForQuestion(`Run: ${command}`);
  await ui.page.reload();
  await photographWhenReady(ui, "Approve", "permission.png");
  await ui.approve();
  await decided;
}

if (!onPath("ffmpeg")) {
  console.error("The video needs ffmpeg (on Debian: sudo apt-get install ffmpeg).");
  process.exit(1);
}
build();
mkdirSync(media, { recursive: true });
const { createHome } = await builtHelpers();
const [home, browser] = await Promise.all([createHome({ project: "/srv/shop-api" }), launchBrowser()]);
const agent = await connectAgent(home.server, { name: "claude-code", env: { POPASK_WAIT_SECONDS: "0" } });
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 1000 } });
  const ui = await home.open(page, { pace: 1 / SLOW_MOTION });
  await film(page, join(media, "demo.webm"), () => story(agent, ui));
  await photographPlainChoice(agent, ui);
  await photographPermission(home, ui);
  console.log(`Wrote the pictures and demo.webm to ${media}`);
} finally {
  await Promise.all([browser.close(), agent.client.close()]);
  await home.close();
}
