import { parseArgs } from "node:util";
import { linkAdvice } from "../desktop/window.ts";
import { distFile } from "../home/package.ts";
import { homeFolder } from "../home/paths.ts";
import { type McpClient, startMcpClient } from "../library/mcp-client.ts";
import type { Result } from "../protocol/results.ts";
import { demoExplanations, demoQuestion } from "./demo-question.ts";
import { commandSettings } from "./settings.ts";

async function callTool(client: McpClient, name: string, args: Record<string, unknown>): Promise<Result> {
  // In the current folder's project, an agent would later find the sample's answer among the real decisions.
  const reply = await client.call(name, { ...args, project_directory: homeFolder() });
  if (reply.isError) throw new Error((reply.content as { text: string }[])[0]?.text);
  return reply.structuredContent as Result;
}

/** Does what a model would: explains when asked, passes the link on, and waits until there is nothing to wait for. */
async function converse(client: McpClient): Promise<Result> {
  const description = `This is a sample, so your answer changes nothing.\n\n${demoQuestion.description}`;
  let result = await callTool(client, "ask_user", { ...demoQuestion, description });
  while (result.status === "pending" && result.reason !== "window_closed" && result.reason !== "still_waiting") {
    const explaining = result.reason === "explanation_requested";
    if (explaining) console.error(`You asked about "${result.explainOption}". Sending a canned explanation.`);
    if (result.url) console.error(linkAdvice(result.url));
    if (result.updates) console.error(JSON.stringify(result.updates, null, 2));
    const explanation = explaining ? demoExplanations[Number(result.index)] : undefined;
    result = await callTool(client, "await_decision", { id: result.id, explanation });
  }
  // A sample question should not sit in the inbox for a month.
  if (result.reason === "window_closed")
    await callTool(client, "report_result", { id: result.id, status: "withdrawn" });
  return result;
}

export async function run(words: string[]): Promise<void> {
  parseArgs({ args: words });
  const env = { ...process.env, POPASK_TOOLS: "ask_user,report_result" } as Record<string, string>;
  // With browser `none` the link comes only on the server's stderr. Otherwise the result carries it.
  const stderr = (commandSettings().browser ?? process.env.BROWSER) === "none" ? "inherit" : "ignore";
  const args = [distFile("cli.js")];
  const client = await startMcpClient("popask demo", { command: process.execPath, args, env, stderr });
  try {
    console.error("An MCP client is calling ask_user. Answer in the window, or try Explain first.");
    console.log(JSON.stringify(await converse(client), null, 2));
  } finally {
    await client.close();
  }
}
