import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect, test } from "./support/fixtures.ts";
import { impatient, runner } from "./support/samples.ts";

test.use({ sharesHub: true });

const namingTools = ({ tools }) =>
  tools.filter(({ inputSchema }) => inputSchema.properties?.project_directory).map(({ name }) => name);

test("a root may be a bare path", async ({ startAgent, ui }) => {
  const agent = await startAgent({ ...impatient, name: "cursor-vscode", cwd: "/", capabilities: { roots: {} } });
  const roots = [{ uri: "https://example.com/remote" }, { uri: "/code/100% shop" }];
  agent.client.setRequestHandler(ListRootsRequestSchema, () => ({ roots }));
  await agent.call("ask_user", runner);
  await expect(ui.card).toContainText("Cursor in 100% shop");
});

test("with no root or working directory to go by, the model names its project once", async ({ startAgent, ui }) => {
  const agent = await startAgent({ ...impatient, cwd: "/" });
  expect(namingTools(agent)).toEqual(expect.arrayContaining(["ask_user", "request_user_input", "request_approval"]));
  const { id } = await agent.call("ask_user", { ...runner, project_directory: "/code/shop" });
  await agent.call("report_result", { id, status: "withdrawn" });
  await agent.call("ask_user", { ...runner, title: "And now?" });
  await ui.waitForQuestion("And now?");
  await expect(ui.card).toContainText("in shop");
});

test("Claude Code's call returns before it would be backgrounded, whatever the entry says", async ({
  startAgent,
  ui,
}) => {
  const env = { POPASK_WAIT_SECONDS: "97200", CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS: "500" };
  const agent = await startAgent({ name: "claude-code", env });
  expect(await agent.call("ask_user", runner)).toMatchObject({ status: "pending", reason: "still_waiting" });
  await expect(ui.card).toContainText("Claude Code");
});
