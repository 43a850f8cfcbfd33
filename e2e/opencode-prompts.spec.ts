import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "./support/fixtures.ts";
import { test } from "./support/hooks.ts";

test("opencode's plugin replies through its client, and follows the terminal", async ({
  recorded,
  ui,
  home,
  folder,
}) => {
  const { createPlugin } = await import(pathToFileURL(join(dirname(home.server.args[0]), "opencode-plugin.js")).href);
  const posted = [];
  const client = { _client: { post: async (request) => posted.push(request) } };
  const options = {
    command: [home.server.command, ...home.server.args],
    env: home.env,
    prompts: true,
    permissions: true,
  };
  const plugin = await createPlugin(options)({ client, directory: folder, worktree: folder });
  const { question, command } = recorded.opencode;

  await plugin.event({ event: question });
  await ui.choose("Postgres");
  await expect(ui.button("Explain SQLite")).toHaveCount(0);
  await ui.submit();
  const reply = { url: `/question/${question.properties.id}/reply`, body: { answers: [["Postgres"]] } };
  await expect.poll(() => posted).toEqual([reply]);

  await plugin.event({ event: command });
  await ui.waitForQuestion("Run: touch mark5");
  const { sessionID, id: requestID } = command.properties;
  await plugin.event({ event: { type: "permission.replied", properties: { sessionID, requestID, reply: "once" } } });
  await expect(ui.card).toContainText("It was answered in the terminal.");
  expect(posted).toEqual([reply]);
});
