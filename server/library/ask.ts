import { basename } from "node:path";
import { type RequestArguments, readArguments } from "../asker/arguments/read.ts";
import { type Caller, type CallResult, report, type Submission, submit, wait } from "../asker/calls.ts";
import { projectPath } from "../asker/project.ts";
import { linkAdvice } from "../desktop/window.ts";
import { readSettings, type Settings } from "../home/settings.ts";
import { parseSpec, type Spec, titleOf } from "../protocol/kinds/index.ts";
import type { Withdrawal } from "../protocol/reasons.ts";
import type { Result } from "../protocol/results.ts";
import { CannotAskError, hasTerminal, placeToAsk } from "./place.ts";
import { ScriptConnection, say } from "./script-connection.ts";
import { type FieldCheck, objectionsTo, refuseValidator } from "./validators.ts";

/** Who asks, and until when. */
export interface Asking {
  signal?: AbortSignal;
  /** Shown on the card. The default is the script's file name. */
  name?: string;
  project?: string;
  check?: FieldCheck;
}

/** The answers that a script has without asking. */
export interface Answering extends Omit<Asking, "check"> {
  given?: unknown;
  useInitial?: boolean;
}

async function untilSettled(first: CallResult, caller: Caller, hasFallback: boolean): Promise<CallResult> {
  let answer = first;
  while (answer.result.status === "pending") {
    const { id = "", reason } = answer.result;
    const withdraw = (why: Withdrawal) => report(caller, { id, status: "withdrawn", why });
    if (answer.hubStopped) throw new Error("popask was stopped before the person answered.");
    if (reason === "window_closed") return withdraw("closed_on_script");
    if (reason === "not_seen" && hasFallback) return { ...(await withdraw("asked_in_terminal")), unseen: true };
    if (reason === "not_seen") say(linkAdvice(caller.hub.url(id) ?? ""));
    answer = await wait(caller, { id });
  }
  return answer;
}

/** Gives `undefined` if no window opened and `hasFallback` says that there is another place to ask. */
function askInPage(submission: Submission, asking: Asking, settings: Settings, hasFallback: boolean) {
  const { signal, check, name = basename(process.argv[1] ?? "A script") } = asking;
  const connection = ScriptConnection.for(settings);
  const { hub, agentId: id, validators } = connection;
  const project = projectPath(asking.project ?? ".");
  const agent = { id, process: id, pid: process.pid, project, role: "script", name } as const;

  let requestId: string | undefined;
  const accepted = (given: string) => {
    requestId = given;
    if (check) validators.set(given, (values) => objectionsTo(submission.spec, values, check));
  };
  const caller = { hub, agent, signal, accepted };
  return connection.use(async () => {
    try {
      const first = await submit(caller, { ...submission, blocks: true });
      const { result, receipt, unseen } = await untilSettled(first, caller, hasFallback);
      await hub.confirm(receipt, true);
      return unseen && result.status === "withdrawn" ? undefined : result;
    } catch (error) {
      if (signal?.aborted && requestId) {
        const detail = signal.reason?.name === "TimeoutError" ? "Time ran out." : "Interrupted.";
        await report({ hub, agent }, { id: requestId, status: "withdrawn", detail });
      }
      throw error;
    } finally {
      validators.delete(requestId ?? "");
    }
  });
}

function cannotAsk(spec: Spec, { asksInTerminal }: Settings): CannotAskError {
  const questions = spec.kind === "form" ? spec.questions : [];
  const names = questions.map(({ id, question }) => `"${question}"${/^q\d+$/.test(id) ? "" : ` (${id})`}`);
  const cause = asksInTerminal ? "POPASK_BROWSER is terminal" : "CI is set";
  return new CannotAskError(
    `Could not ask ${names.join(", ") || `"${titleOf(spec)}"`}: ${cause}, and there is no terminal.`,
  );
}

/** Asks for a script, and waits without a time limit. A script cannot resume a request, so it ends with this call. */
export async function ask(submission: Submission, asking: Asking): Promise<Result> {
  asking.signal?.throwIfAborted();
  const { spec } = submission;
  const settings = readSettings();
  const place = await placeToAsk(settings);
  const fitsTerminal = spec.kind === "choice" || spec.kind === "form";
  // Bad input is named first, wherever the question would have gone.
  if (place !== "page" && fitsTerminal) parseSpec(spec);
  if (place === "nowhere") throw cannotAsk(spec, settings);

  if (place === "page" || !fitsTerminal) {
    const hasFallback = fitsTerminal && settings.browser === undefined && hasTerminal();
    // With browser `none` the link is printed, which is all that a terminal can do for an approval.
    const browser = place === "page" ? settings.browser : "none";
    const result = await askInPage(submission, asking, { ...settings, browser }, hasFallback);
    if (result) return result;
  }
  const { askInTerminal } = await import("./terminal/index.ts");
  return askInTerminal(spec, asking);
}

/** Reads a tool's arguments, and asks. */
export async function askFromScript(rules: RequestArguments, sent: unknown, signal?: AbortSignal, name?: string) {
  refuseValidator(sent);
  const { input, who } = readArguments(rules, sent);
  return ask(rules.submission(input), { signal, name, project: who.project_directory });
}
