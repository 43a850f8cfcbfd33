// What the release promised. Things may be added, but a failure here breaks somebody's agent, script or saved work.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { connectAgent } from "../scripts/lib/agent.ts";
import { hubPids } from "../scripts/lib/processes.ts";
import { buildRelease, copyReleasedHome, hasRelease, RELEASE, recorded } from "./released/release.ts";
import { requiredArguments, schemaLines, useEveryTool } from "./released/surface.ts";
import { expect, test } from "./support/fixtures.ts";

const surface = recorded("surface.json");
const missing = (wanted, present) => wanted.filter((each) => !present.includes(each));

test("the released tools take their arguments and give their results", async ({ agent, ui }) => {
  const lines = agent.tools.flatMap(({ name, inputSchema }) => schemaLines(inputSchema, name));
  expect(missing(surface.arguments, lines)).toEqual([]);

  const wasThere = (path) => surface.arguments.some((line) => line.split(" ")[0] === path);
  const required = agent.tools.flatMap(({ name, inputSchema }) => requiredArguments(inputSchema, name));
  const newlyRequired = missing(required, surface.required).filter((path) => wasThere(path.replace(/\.\w+$/, "")));
  expect(newlyRequired).toEqual([]);

  expect(await useEveryTool(agent, ui)).toMatchObject(surface.results);
});

test("the released commands, flags and settings are known", async ({ popask, home }) => {
  // Flags are read in order, so a complaint about the last shows that the others passed, and nothing runs.
  for (const line of surface.commands) {
    const { code, stderr } = await popask([...line.split(" "), "--unheard-of"]).done;
    expect({ line, code, stderr }).toEqual({ line, code: 2, stderr: expect.stringContaining("--unheard-of") });
  }
  const help = (await popask(["--help"]).done).stdout;
  expect([...surface.clients, "popask hook"].filter((name) => !help.includes(name))).toEqual([]);
  expect((await popask(["--version"]).done).stdout).toMatch(/^\d+\.\d+\.\d+/);

  // A setting that is not known draws a warning.
  const { POPASK_PORT, ...settings } = surface.settings;
  writeFileSync(join(home.path, "config.json"), JSON.stringify(settings));
  expect(await popask(["url"], { env: settings }).done).toMatchObject({ code: 0, stderr: "" });
  expect((await popask(["url"], { env: { POPASK_PORT: `${POPASK_PORT}x` } }).done).stderr).toContain("must be a port");
});

test("the released exports are there", async ({ home, page }) => {
  for (const [entry, names] of Object.entries(surface.exports)) {
    expect(missing(names, Object.keys(await import(entry)))).toEqual([]);
  }
  const folder = join(dirname(home.server.args[0]), "types");
  const declared = readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".d.ts"))
    .map((name) => readFileSync(join(folder, name), "utf8"))
    .join("\n");
  const types = Object.values(surface.types).flat();
  expect(types.filter((name) => !new RegExp(`\\b${name}\\b`).test(declared))).toEqual([]);
  const ui = await home.open(page);
  expect(surface.PopaskPage.filter((name) => !(name in ui))).toEqual([]);
  expect(surface.PopaskHome.filter((name) => !(name in home))).toEqual([]);
});

test("a home that the release wrote opens whole", async ({ home, page, startAgent }) => {
  copyReleasedHome(home.path);
  const ui = await home.open(page);
  await expect(page.getByText("Check the lock file first")).toBeVisible();

  const agent = await startAgent({ name: "claude-code" });
  const project = { project_directory: "/projects/shop" };
  const { requests } = await agent.call("inbox_status", project);
  expect(requests).toHaveLength(6);
  const idOf = (title) => requests.find((request) => request.title === title).id;

  const uncollected = await agent.raw("await_decision", { id: idOf("Which test runner?"), ...project });
  expect(uncollected.structuredContent).toMatchObject({ selection: "Jest", comments: "See the screenshot" });
  const picture = readFileSync(uncollected.structuredContent.attachments[0], "base64");
  expect(uncollected.content).toContainEqual({ type: "image", mimeType: "image/png", data: picture });

  /** Asks again, which resumes the card, and sends its draft as it stands. */
  const asks = recorded("asks.json");
  async function sendDraft(name, shown, button = "Submit") {
    const [tool, args] = asks[name];
    const call = agent.raw(tool, { ...args, ...project });
    const listed = page.getByRole("navigation", { name: "Inbox" }).getByRole("button", { name: args.title });
    await expect(async () => {
      if (args.title && (await listed.count()) > 0) await listed.click({ timeout: 1000 });
      await expect(ui.card).toContainText(shown, { timeout: 1000 });
      await expect(ui.card).toContainText("Waiting for you", { timeout: 1000 });
    }).toPass({ timeout: 15_000 });
    await ui.button(button).click();
    const { structuredContent, content } = await call;
    if (args.title) expect(structuredContent.id).toBe(idOf(args.title));
    return structuredContent ?? content[0].text;
  }

  const choice = await sendDraft("choice", "Only on the smallest plan.");
  expect(choice).toMatchObject({ selection: "Redis, please\nwith AOF", other: true, comments: "Größe matters 日本語" });
  expect(readFileSync(choice.attachments[0], "utf8")).toBe("Kept with the draft.");
  expect(await sendDraft("multiple", "Include what?")).toMatchObject({
    selections: ["Auth", "Search"],
    comments: "Billing can wait",
  });
  const { answers } = await sendDraft("form", "Plan the release");
  expect(answers.map(({ value }) => value)).toEqual([
    "release/2.4",
    3,
    "2099-04-03",
    false,
    "Canary",
    ["Europe", "Mars"],
  ]);
  expect(await sendDraft("approval", "Post the release note", "Approve")).toMatchObject({
    status: "approved",
    preview: { body: "Shop 2.4 is out.\nSearch is faster." },
    comments: "Say what changed",
    payload: { channel: "news" },
  });
  expect(await sendDraft("feedback", "Duplicate orders are fixed.")).toContain("Also remove the 14 duplicates");

  await ui.button("History").click();
  await expect(page.getByText("Which package manager?")).toBeVisible();
  expect(readFileSync(join(home.path, "hub.log"), "utf8")).not.toContain("set aside");
});

test("an MCP process of the release goes on working when a newer hub takes over", async ({
  home,
  page,
  folder,
  startAgent,
  popask,
}) => {
  test.skip(!hasRelease(), `This clone does not have commit ${RELEASE}.`);
  test.slow();
  const agent = await connectAgent({ ...home.server, args: [buildRelease(folder)] });
  try {
    const asked = agent.call("ask_user", { title: "Upgrade now?", options: ["Yes", "No"] });
    await expect.poll(async () => (await agent.call("inbox_status")).pending).toBe(1);
    const newer = await startAgent();
    await newer.call("inbox_status");
    const ui = await home.open(page);
    await ui.choose("Yes");
    await ui.submit();
    expect(await asked).toMatchObject({ selection: "Yes" });
    expect(hubPids(home.path).length, "the release's hub was replaced").toBeGreaterThan(1);

    expect(await useEveryTool(agent, ui)).toMatchObject(surface.results);
    const hub = () =>
      execFileSync("ps", ["-ww", "-o", "args=", "-p", String(hubPids(home.path).at(-1))], { encoding: "utf8" });
    expect(hub(), "the hub is this build's").toContain(dirname(home.server.args[0]));

    await popask(["stop"]).done;
    await agent.call("inbox_status");
    await newer.call("inbox_status");
    expect(hub(), "the release's next hub is replaced too").toContain(dirname(home.server.args[0]));
  } finally {
    await agent.client.close();
  }
});
