import { setTimeout as delay } from "node:timers/promises";
import type { PopaskHome } from "../lib/built.ts";
import { start } from "../lib/processes.ts";
import { askPlainChoice, connect, interleave, newPage, type Rig, type Row, type Server, show } from "./rig.ts";

/** Runs in the page: attaches 20 MB to the open card. */
function dropLargeFile(card: Element) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new ArrayBuffer(20_000_000)], "video.mov"));
  card.dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer }));
}

async function compare(rig: Rig, near: Server, farHome: PopaskHome, far: Server): Promise<Row[]> {
  const env = { ...near.env, POPASK_WINDOW: "now", PATH: process.env.PATH };
  const reach = ["env", "-u", "POPASK_BROWSER", `POPASK_HOME=${farHome.path}`];
  const link = start(process.execPath, [near.script, "connect", "--copy", "--name", "far", "--", ...reach], { env });
  const [nearAgent, farAgent] = [
    await connect({ ...near, env: { ...near.env, POPASK_WINDOW: "now" } }),
    await connect(far),
  ];
  try {
    while (!link.output.stdout.includes("Connected")) {
      if (link.child.exitCode !== null) throw new Error(link.output.stderr);
      await delay(100);
    }
    const inNewWindow =
      ({ client }: typeof nearAgent) =>
      async () => {
        const page = await newPage(rig.browser);
        const { visible, submit } = await show(client, page, rig.chrome);
        await submit();
        await page.close();
        // A hub gives a page that has just closed a second to come back.
        await delay(1500);
        return { visible };
      };
    const [remote, local] = await interleave(7, inNewWindow(farAgent), inNewWindow(nearAgent));

    const page = await newPage(rig.browser);
    askPlainChoice(farAgent.client).answeredAt.catch(() => {});
    await page.goto(await rig.chrome.nextLink());
    const uploading = page.waitForRequest(/\/files/);
    await page.getByRole("main").getByRole("heading").evaluate(dropLargeFile);
    await uploading;
    const { began, answeredAt } = askPlainChoice(farAgent.client);
    answeredAt.catch(() => {});
    await page.waitForFunction(() => document.title.startsWith("(2)"));
    const duringUpload = Date.now() - began;
    await page.close();
    const most = local.visible + 100;
    return [
      ["A far machine's question to a new window, against a local one", "ms", remote.visible, local.visible, { most }],
      ["A far machine's question to the inbox, during a 20 MB upload", "ms", duringUpload, undefined, { most: 250 }],
    ];
  } finally {
    link.child.kill();
    await Promise.all([link.done, nearAgent.client.close(), farAgent.client.close()]);
  }
}

/** The link is a pipe to another home, so it adds no round trips of a network. */
export function remote(rig: Rig) {
  return rig.withHome((_nearHome, near) => rig.withHome((farHome, far) => compare(rig, near, farHome, far)));
}
