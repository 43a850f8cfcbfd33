import { basename } from "node:path";
import { type RequestArguments, readArguments } from "../client/arguments/read.ts";
import { type Caller, type CallResult, report, submit, wait } from "../client/calls.ts";
import { HubClient } from "../client/hub-client.ts";
import { projectPath } from "../client/project.ts";
import { linkAdvice } from "../client/window.ts";
import { newId } from "../home/disk.ts";
import { readSettings } from "../home/settings.ts";
import type { Result } from "../protocol/results.ts";

const say = (line: string) => process.stderr.write(`${line}\n`);

async function untilSettled(first: CallResult, caller: Caller): Promise<CallResult> {
  let answer = first;
  while (answer.result.status === "pending") {
    const { id = "", reason } = answer.result;
    if (answer.hubStopped) throw new Error("popask was stopped before the person answered.");
    if (reason === "window_closed")
      return report(caller, { id, status: "withdrawn", detail: "The window was closed." });
    if (reason === "not_seen") say(linkAdvice(caller.hub.url(id) ?? ""));
    answer = await wait(caller, { id });
  }
  return answer;
}

/** Asks for a script, which has no wait budget and never comes back: the request ends with the call. */
export async function askFromScript<R = Result>(
  rules: RequestArguments,
  sent: unknown,
  signal?: AbortSignal,
  name?: string,
): Promise<R> {
  signal?.throwIfAborted();
  const { input, who } = readArguments(rules, sent);
  const settings = readSettings();
  settings.warnings.forEach(say);
  const hub = new HubClient(settings, say);
  const id = newId("s");
  const project = projectPath(who.project_directory ?? ".");
  const agent = {
    id,
    process: id,
    pid: process.pid,
    project,
    script: true,
    name: name ?? basename(process.argv[1] ?? "A script"),
  };

  let requestId: string | undefined;
  const accepted = (given: string) => {
    requestId = given;
  };
  const caller = { hub, agent, signal, accepted };
  try {
    const answer = await untilSettled(await submit(caller, rules.submission(input)), caller);
    await hub.confirm(answer.receipt, true);
    return answer.result as R;
  } catch (error) {
    if (signal?.aborted && requestId)
      await report({ hub, agent }, { id: requestId, status: "withdrawn", detail: "Interrupted." });
    throw error;
  } finally {
    hub.close();
  }
}
