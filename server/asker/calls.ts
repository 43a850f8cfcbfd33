import { originOf } from "../desktop/opening-rule.ts";
import { newId } from "../home/disk.ts";
import { latestEndpointNumber } from "../home/endpoint.ts";
import type { AskerParams, HubReply, ReplyingMethod } from "../protocol/asker-calls.ts";
import { digest } from "../protocol/digest.ts";
import { ConnectionLostError, InputError, NotFoundError } from "../protocol/errors.ts";
import type { HostPrompt } from "../protocol/host-prompt.ts";
import { kindOf, markdownOf, parseSpec, type Spec } from "../protocol/kinds/index.ts";
import { jsonBytes, LONGEST_TIMER, limits, SECOND } from "../protocol/limits.ts";
import type { Agent } from "../protocol/records.ts";
import { plainReply } from "../protocol/results.ts";
import { roleOf } from "../protocol/roles.ts";
import type { HubClient, WindowWish } from "./hub-client.ts";
import { copyPictures } from "./pictures.ts";
import { checkSources, type PreviewFrom, specOf, watchSourceOf } from "./preview/index.ts";
import { lastWithSameTitle, rememberTitle } from "./same-title.ts";

/** The hub ends a wait on time. If it cannot, this much later the asker does, still ahead of the client. */
const DEADLINE_SLACK = 3 * SECOND;
/** However short the wait, the hub gets this long to take the call. */
const REACH_WITHIN = 45 * SECOND;

/** Who asks, through which hub, and for how long. */
export interface Caller {
  hub: HubClient;
  agent: Agent;
  /** The client's root. A preview is read only from inside it, or without one from inside the working directory. */
  root?: string;
  signal?: AbortSignal;
  /** When waiting ends. Absent, it never does. */
  until?: number;
  /** The window then opens at once. */
  startedByPerson?: boolean;
  /** Hears the request's id once the hub has it on disk. */
  accepted?(id: string): void;
}

export interface Submission {
  spec: Spec;
  /** Where to read an approval's preview, which then takes the place of the one in `spec`. */
  previewFrom?: PreviewFrom;
  blocks?: boolean;
  key?: string;
  follows?: string;
  /** The approval that this is the next round of, if changes to it were requested. */
  sameTitle?: string;
  openFor?: number;
  prompt?: HostPrompt;
}

/** A reply, or what the asker can say by itself when the hub has been stopped or is too slow. */
export type CallResult = HubReply & { hubStopped?: boolean };

type Step = { [M in ReplyingMethod]: { method: M; params: AskerParams<M>; windowFor?: WindowWish } }[ReplyingMethod];

function stillPending(id: string | undefined, hubStopped: boolean): CallResult {
  return { ...plainReply({ id, status: "pending", reason: "still_waiting" }), hubStopped };
}

function requestVanished(): Error {
  return new Error(
    "popask's files were deleted while this call waited, and its request with them. Nothing is decided: ask again.",
  );
}

/** The one retry loop: whenever the connection is lost, find or start the hub and make the call again. */
async function retrying(caller: Caller, next: (retry: boolean, acceptedId?: string) => Step): Promise<CallResult> {
  const { hub, agent, until } = caller;
  const overdue = new AbortController();
  const signal = caller.signal ? AbortSignal.any([caller.signal, overdue.signal]) : overdue.signal;
  let isAccepted = false;
  let acceptedId: string | undefined;
  const accepted = (id?: string) => {
    isAccepted = true;
    acceptedId = id;
    if (id) caller.accepted?.(id);
  };

  const attempts = async (): Promise<CallResult> => {
    for (let retry = false; ; retry = true) {
      const { method, params, windowFor } = next(retry, acceptedId);
      const connection = await hub.connect(agent, windowFor);
      signal.throwIfAborted();
      try {
        const reply = await connection.call(method, params, { signal, accepted });
        await checkSources(reply.result);
        if (signal.aborted) await hub.confirm(reply.receipt, false);
        signal.throwIfAborted();
        return reply;
      } catch (error) {
        if (error instanceof NotFoundError && isAccepted) throw requestVanished();
        if (!(error instanceof ConnectionLostError)) throw error;
        signal.throwIfAborted();
        if (isAccepted && latestEndpointNumber(hub.settings.home) === 0) throw requestVanished();
        const waiting = acceptedId !== undefined || method === "wait";
        if (connection.stopReason === "stopped" && waiting) return stillPending(acceptedId, true);
      }
    }
  };

  return new Promise((resolve, reject) => {
    let timer: NodeJS.Timeout | undefined;
    const patienceEnds = Date.now() + REACH_WITHIN;
    const giveUp = () => {
      if (!isAccepted && Date.now() < patienceEnds) {
        timer = setTimeout(giveUp, SECOND);
        return;
      }
      if (isAccepted) resolve(stillPending(acceptedId, false));
      else reject(new Error("The popask hub is not answering. Call again, or run `popask doctor`."));
      overdue.abort();
    };
    if (until !== undefined) timer = setTimeout(giveUp, Math.min(until - Date.now() + DEADLINE_SLACK, LONGEST_TIMER));
    attempts()
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

function waitOptions(
  { hub, agent, until, startedByPerson = roleOf(agent).isStartedByPerson }: Caller,
  retry: boolean,
  blocks = true,
) {
  return { agent, until, retry, blocks, startedByPerson, opensWindows: hub.opensWindows };
}

function checkSize(value: unknown, pictureBytes = 0): void {
  if (jsonBytes(value) - pictureBytes > limits.textBytes)
    throw new InputError("The request is over the limit of 1 MB of text.");
  if (pictureBytes > limits.dataUriBytes)
    throw new InputError("The data URIs are over the limit of 8 MB a request. Name local files instead.");
}

/** Pictures in Markdown are not text, except in what must be echoed back whole. */
function dataUriBytes(spec: Spec): number {
  const texts = kindOf(spec).authorises ? [] : markdownOf(spec);
  const uris = texts.flatMap((text) => text.match(/\]\(data:image\/[\w.+-]+;base64,[\w+/=]+/g) ?? []);
  return uris.reduce((sum, uri) => sum + uri.length, 0);
}

/** Puts a request and waits for it. The id is made here, so putting it twice is harmless. */
export async function submit(caller: Caller, submission: Submission): Promise<CallResult> {
  const { blocks = true, previewFrom: _previewFrom, ...request } = submission;
  const sameTitle = submission.sameTitle ?? lastWithSameTitle(caller.agent, submission.spec);
  const spec = parseSpec(await specOf({ ...submission, sameTitle }, caller));
  // A preview that was read from its source has been held to a limit of its own.
  checkSize(
    ["source" in spec ? { ...spec, preview: undefined, snapshot: undefined } : spec, request.prompt],
    dataUriBytes(spec),
  );
  const id = newId("r");
  const images = await copyPictures(markdownOf(spec), caller.agent.project, caller.hub.settings.home);
  const accepted = (acceptedId: string) => {
    rememberTitle(caller.agent, spec, acceptedId);
    watchSourceOf(spec, acceptedId, caller.hub.settings.home);
    caller.accepted?.(acceptedId);
  };
  return retrying({ ...caller, accepted }, (retry, acceptedId) => {
    const options = waitOptions(caller, retry, blocks);
    if (acceptedId && blocks) return { method: "wait", params: { ...options, id: acceptedId } };
    const origin = originOf(options.startedByPerson, request.prompt);
    const windowFor = retry || request.key !== undefined ? undefined : { id, origin };
    return {
      method: "ask",
      params: { ...options, ...request, spec, id: acceptedId ?? id, images, sameTitle },
      windowFor,
    };
  });
}

export async function wait(
  caller: Caller,
  { id, explanation }: { id?: string; explanation?: string },
): Promise<CallResult> {
  checkSize(explanation ?? "");
  const images = await copyPictures([explanation ?? ""], caller.agent.project, caller.hub.settings.home);
  const blocks = caller.until === undefined || caller.until > Date.now();
  return retrying(caller, (retry, acceptedId) => ({
    method: "wait",
    params: { ...waitOptions(caller, retry, blocks), id, ...(acceptedId ? {} : { explanation, images }) },
  }));
}

export function report(
  caller: Caller,
  params: Omit<AskerParams<"report">, "agent" | "opensWindows">,
): Promise<CallResult> {
  checkSize(params);
  const { agent, hub } = caller;
  return retrying(caller, () => ({ method: "report", params: { ...params, agent, opensWindows: hub.opensWindows } }));
}

/** The agent's requests and updates, without waiting. */
export function peek(caller: Caller, query?: string): Promise<CallResult> {
  return retrying(caller, () => ({ method: "list", params: { agent: caller.agent, query } }));
}

/** Leaves a host's question to the model, which will come for it by its id. */
export function handOver(caller: Caller, id: string): Promise<CallResult> {
  return retrying(caller, () => ({ method: "handOver", params: { id } }));
}

/** Queues what the person wrote beside a host's prompt as a message to its agent. */
export function passOn(caller: Caller, id: string, text: string): Promise<CallResult> {
  return retrying(caller, () => ({ method: "passOn", params: { id, text } }));
}

/** Tells of a turn's end, and waits for a reason to wake the agent. */
export function turnEnded(caller: Caller, turn: Omit<AskerParams<"turnEnded">, "id">): Promise<CallResult> {
  const id = `r${digest([turn.session, turn.at]).slice(0, 16)}`;
  // A card that the hub has made once must not come back after the person has dismissed it.
  return retrying(caller, (_retry, acceptedId) => ({
    method: "turnEnded",
    params: { ...turn, id, message: acceptedId ? undefined : turn.message },
  }));
}
