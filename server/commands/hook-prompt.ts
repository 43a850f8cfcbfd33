import * as z from "zod";
import { type Caller, type CallResult, handOver, passOn, report, submit, wait } from "../asker/calls.ts";
import { HubClient } from "../asker/hub-client.ts";
import { reviewText } from "../asker/review-text.ts";
import { readSettings } from "../home/settings.ts";
import type { HookInput, Print } from "../hosts/shared/hook-format.ts";
import type { Host } from "../hosts/shared/host.ts";
import type { Prompt, ReadPrompt } from "../hosts/shared/prompt.ts";
import { digest } from "../protocol/digest.ts";
import type { HostPrompt } from "../protocol/host-prompt.ts";
import { SECOND } from "../protocol/limits.ts";
import type { Withdrawal } from "../protocol/reasons.ts";
import { decidedByPerson, hookAgent } from "../protocol/records.ts";
import { recordEvent } from "./hook-session.ts";

// Each schema runs once here, which is too few times to repay compiling it.
z.config({ jitless: true });

const promptReaders = import.meta.glob<ReadPrompt>("../hosts/*/prompts.ts", { import: "readPrompt" });

/** A host that has ended its hook does not wait long for it to go. */
const LEAVE_WITHIN = 2 * SECOND;

function hostPromptOf(asked: Prompt): HostPrompt {
  const { session, subagent, topic, inTerminal, reachesModel, details, modes, rules } = asked;
  return { session, subagent, topic, inTerminal, reachesModel, details, modes, rules, call: digest(asked.call) };
}

/** Waits until the person has acted, or there is no window for them to act in. */
async function waitForPerson(caller: Caller, asked: Prompt): Promise<CallResult> {
  const submission = { spec: asked.spec, prompt: hostPromptOf(asked) };
  if (asked.inTerminal || caller.hub.opensWindows) return submit(caller, submission);
  // The host shows nothing meanwhile, so with windows turned off only a page that is open already will do.
  const first = await submit(caller, { ...submission, blocks: false });
  if (first.unseen) return { ...first, result: { ...first.result, reason: "not_seen" } };
  return wait(caller, { id: first.result.id });
}

/** Shows one card. Gives the person's answer, or why the card was taken down without one. */
async function showCard(caller: Caller, asked: Prompt, ended: Promise<Withdrawal>): Promise<CallResult | Withdrawal> {
  const interrupted = new AbortController();
  let id: string | undefined;
  const accepted = (given: string) => {
    id = given;
  };
  const waiting = waitForPerson({ ...caller, accepted, signal: interrupted.signal }, asked);
  const outdated = asked.outdated?.().then(() => "file_changed" as const) ?? ended;
  const first = await Promise.race([waiting, ended, outdated]);
  const why = typeof first === "string" ? first : first.result.reason;
  if (why === undefined || why === "explanation_requested" || why === "still_waiting") return first;
  if (why === "message_waiting" || why === "not_waited") return first;
  interrupted.abort();
  await waiting.catch(() => {});
  if (id === undefined) return why;
  // If the person was quicker than the withdrawal, their answer comes back from it.
  const answer = await report(caller, { id, status: "withdrawn", why });
  return answer.result.status === "withdrawn" || why.endsWith("_in_terminal") ? why : answer;
}

/** Prints the person's decision for the host. Returns whether they made one. */
async function giveDecision(caller: Caller, asked: Prompt, answer: CallResult, print: Print) {
  const { result, receipt, hostChoices = { mode: 0, rules: [] } } = answer;
  const explains = result.reason === "explanation_requested";
  if (explains) await handOver(caller, result.id ?? "");
  const words = asked.topic === "permission" && result.status === "approved" ? reviewText(result) : "";
  if (words) {
    // The approval stands even if its words cannot be stored. They stay on the settled card.
    await passOn(caller, result.id ?? "", `On approving ${asked.callName}:\n${words}`).catch(console.error);
  }
  const decided = explains || decidedByPerson(result.status ?? "pending");
  if (decided) await print(asked.decision(result, hostChoices));
  await caller.hub.confirm(receipt, true);
  return decided;
}

function endedByHost(): Promise<Withdrawal> {
  return new Promise((resolve) => {
    for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) {
      process.on(signal, () => {
        resolve("ended_in_terminal");
        setTimeout(() => process.exit(0), LEAVE_WITHIN).unref();
      });
    }
  });
}

/** Shows a host's prompt as a card, and prints the person's decision. Returns whether they made one. */
export async function askPrompt(host: Host, input: HookInput, print: Print): Promise<boolean> {
  const readPrompt = await promptReaders[`../hosts/${host.name}/prompts.ts`]?.();
  let asked = await readPrompt?.(input);
  if (!asked) return false;
  const settings = readSettings();
  const session = recordEvent(settings.home, host, asked, { type: "ask" });
  if (!session) return false;
  const hub = new HubClient(settings, (line) => console.error(`popask hook: ${line}`));
  const caller = { hub, agent: hookAgent(session, process.pid) };
  const answeredThere = asked.answeredElsewhere?.(session).then(() => "ended_in_terminal" as const);
  const ended = Promise.race([endedByHost(), ...(answeredThere ? [answeredThere] : [])]);
  try {
    while (asked) {
      const answer = await showCard(caller, asked, ended);
      if (typeof answer !== "string") return !answer.hubStopped && (await giveDecision(caller, asked, answer, print));
      asked = answer === "file_changed" ? await readPrompt?.(input) : undefined;
    }
    return false;
  } finally {
    hub.close();
  }
}
