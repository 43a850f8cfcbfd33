import * as z from "zod";
import { type Caller, type CallResult, handOver, passOn, report, submit, wait } from "../client/calls.ts";
import { clientPid } from "../client/client-pid.ts";
import { HubClient } from "../client/hub-client.ts";
import { projectPath } from "../client/project.ts";
import { reviewText } from "../client/review-text.ts";
import { newId } from "../home/disk.ts";
import { readSettings } from "../home/settings.ts";
import type { HookInput } from "../hosts/shared/hook-format.ts";
import type { Host } from "../hosts/shared/host.ts";
import type { Prompt, ReadPrompt } from "../hosts/shared/prompt.ts";
import { digest } from "../protocol/digest.ts";
import { ENDED_IN_TERMINAL, type HostPrompt } from "../protocol/host-prompt.ts";
import { titleOf } from "../protocol/kinds/index.ts";
import { SECOND } from "../protocol/limits.ts";
import { decidedByPerson } from "../protocol/records.ts";

// Each schema runs once here, which is too few times to repay compiling it.
z.config({ jitless: true });

const promptReaders = import.meta.glob<ReadPrompt>("../hosts/*/prompts.ts", { import: "readPrompt" });

/** A host that has ended its hook does not wait long for it to go. */
const LEAVE_WITHIN = 2 * SECOND;

const WHY_GIVEN_BACK: Record<string, string> = {
  window_closed: "The window was closed, so it was left to the terminal.",
  not_seen: "No window opened, so it was left to the terminal.",
};

function hostPromptOf(asked: Prompt): HostPrompt {
  const { spec: _spec, decision: _decision, answeredElsewhere: _watch, callName: _name, ...prompt } = asked;
  return {
    ...prompt,
    call: digest(prompt.call),
    content: prompt.content && digest(prompt.content),
    projects: prompt.projects.map((path) => projectPath(path)),
    clientPid: clientPid(),
  };
}

/** Waits until the person has acted, or there is no window for them to act in. */
async function waitForPerson(caller: Caller, { spec }: Prompt, prompt: HostPrompt): Promise<CallResult> {
  if (prompt.inTerminal || caller.hub.opensWindows) return submit(caller, { spec, prompt });
  // The host shows nothing meanwhile, so with windows turned off only a page that is open already will do.
  const first = await submit(caller, { spec, prompt, blocks: false });
  if (first.unseen) return { ...first, result: { ...first.result, reason: "not_seen" } };
  return wait(caller, { id: first.result.id });
}

/** Shows a host's prompt as a card, and prints the person's decision. Returns whether they made one. */
export async function askPrompt(
  host: Host,
  input: HookInput,
  print: (output: object) => Promise<void>,
): Promise<boolean> {
  const readPrompt = await promptReaders[`../hosts/${host.name}/prompts.ts`]?.();
  const asked = await readPrompt?.(input);
  if (!asked) return false;
  const prompt = hostPromptOf(asked);
  const hub = new HubClient(readSettings(), (line) => console.error(`popask hook: ${line}`));
  const id = newId("s");
  const agent = {
    id,
    process: id,
    pid: process.pid,
    name: host.label,
    project: prompt.projects[0] ?? "",
    script: true,
  };
  let requestId: string | undefined;
  const accepted = (given: string) => {
    requestId = given;
  };
  const withdraw = (detail: string) =>
    requestId === undefined ? undefined : report({ hub, agent }, { id: requestId, status: "withdrawn", detail });

  const ended = new AbortController();
  asked.answeredElsewhere?.().then(() => ended.abort());
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) {
    process.on(signal, () => {
      ended.abort();
      setTimeout(() => process.exit(0), LEAVE_WITHIN).unref();
    });
  }

  try {
    let answer = await waitForPerson({ hub, agent, accepted, signal: ended.signal }, asked, prompt);
    if (answer.hubStopped) return false;
    const whyGivenBack = WHY_GIVEN_BACK[answer.result.reason ?? ""];
    // If the person was quicker than the withdrawal, their answer comes back from it.
    if (whyGivenBack) answer = (await withdraw(whyGivenBack)) ?? answer;
    const { result, receipt, hostChoices = { mode: 0, rules: [] } } = answer;
    const explains = result.reason === "explanation_requested";
    if (explains) await handOver({ hub, agent }, result.id ?? "");
    const words = prompt.topic === "permission" && result.status === "approved" ? reviewText(result) : "";
    const subject = asked.callName ?? `"${titleOf(asked.spec)}"`;
    if (words) await passOn({ hub, agent }, result.id ?? "", `On approving ${subject}:\n${words}`);
    const decided = explains || decidedByPerson(result.status ?? "pending");
    if (decided) await print(asked.decision(result, hostChoices));
    await hub.confirm(receipt, true);
    return decided;
  } catch (error) {
    if (!ended.signal.aborted) throw error;
    await withdraw(ENDED_IN_TERMINAL);
    return false;
  } finally {
    hub.close();
  }
}
