// Plays an agent and a person through a short story, and writes the README's screenshots and video to docs/media.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { demoExplanations, demoQuestion } from "../server/commands/demo-question.ts";
import { connectAgent, type TestAgent } from "./lib/agent.ts";
import { launchBrowser, onPath } from "./lib/browser.ts";
import { build, builtHelpers, type PopaskPage } from "./lib/built.ts";
import { root } from "./lib/run.ts";
import { announcement, summary } from "./lib/samples.ts";

const FRAMES_A_SECOND = 10;
const media = join(root, "docs", "media");

/** Playwright's own recorder needs a download, so the frames go to the system's ffmpeg. Returns the way to stop. */
async function film(page: Page, file: string) {
  const flags = `-y -loglevel error -f image2pipe -framerate ${FRAMES_A_SECOND} -i - -c:v libvpx-vp9 -crf 36 -b:v 0 -pix_fmt yuv420p`;
  const ffmpeg = spawn("ffmpeg", [...flags.split(" "), file], { stdio: ["pipe", "inherit", "inherit"] });
  const session = await page.context().newCDPSession(page);
  let frame = "";
  session.on("Page.screencastFrame", ({ data, sessionId }) => {
    frame = data;
    session.send("Page.screencastFrameAck", { sessionId }).catch(() => clearInterval(timer));
  });
  const timer = setInterval(() => ffmpeg.stdin.write(frame, "base64"), 1000 / FRAMES_A_SECOND);
  await session.send("Page.startScreencast", { format: "png" });
  return async () => {
    clearInterval(timer);
    ffmpeg.stdin.end();
    const [code] = await once(ffmpeg, "close");
    if (code !== 0) throw new Error("ffmpeg could not write the video.");
  };
}

async function story(agent: TestAgent, ui: PopaskPage) {
  const project = { project_directory: "shop-api" };
  const photograph = async (name: string) =>
    writeFileSync(join(media, name), await ui.page.screenshot({ caret: "hide" }));
  const type = (name: string, text: string) => ui.textbox(name).pressSequentially(text, { delay: 35 });

  const asked = agent.call("ask_user", { ...demoQuestion, ...project, allow_other: false });
  await ui.waitForQuestion();
  await pause(2000);
  await ui.button("Compare").click();
  await pause(2000);
  await ui.choose("Token bucket in Redis");
  await pause(1000);
  await photograph("ask.png");
  await type("Comments", "What if Redis is down?");
  await ui.explain("Token bucket in Redis");
  const { id } = await asked;
  await pause(1000);
  const answered = agent.call("await_decision", { id, explanation: demoExplanations[0], ...project });
  await pause(3500);
  await ui.submit();
  await answered;
  await pause(1500);

  const reviewed = agent.raw("interactive_feedback", { ...summary, ...project });
  await pause(2000);
  await type("Feedback", "Good. Tell the team.");
  await ui.submit();
  await reviewed;
  await pause(1000);

  const approved = agent.call("request_approval", { ...announcement, ...project });
  await pause(2000);
  await ui.button("Edit").click();
  await ui.textbox("Preview").fill(announcement.preview.body.replace("- Search is 30% faster\n", ""));
  await pause(2000);
  await photograph("approval.png");
  await ui.button("Approve").click();
  await agent.call("report_result", { id: (await approved).id, status: "executed", detail: "Posted", ...project });
  await pause(2000);
}

if (!onPath("ffmpeg")) {
  console.error("The video needs ffmpeg (on Debian: sudo apt-get install ffmpeg).");
  process.exit(1);
}
build();
mkdirSync(media, { recursive: true });
const { createHome } = await builtHelpers();
const [home, browser] = await Promise.all([createHome(), launchBrowser()]);
const agent = await connectAgent(home.server, { name: "claude-code" });
try {
  const ui = await home.open(await browser.newPage({ viewport: { width: 1240, height: 960 } }));
  const stop = await film(ui.page, join(media, "demo.webm"));
  await story(agent, ui).finally(stop);
  console.log(`Wrote ask.png, approval.png and demo.webm to ${media}`);
} finally {
  await Promise.all([browser.close(), agent.client.close()]);
  await home.close();
}
