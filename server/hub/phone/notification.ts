import { once } from "node:events";
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { errorCode } from "../../home/disk.ts";
import { CONNECT_ATTEMPT } from "../../protocol/devices.ts";
import { SECOND } from "../../protocol/limits.ts";
import { projectLabel } from "../../protocol/names.ts";
import type { RequestRecord } from "../../protocol/records.ts";
import type { SendFailure } from "../../requests/notifier.ts";

const PATIENCE = 10 * SECOND;
/** With these limits, a body stays under the 4,096 bytes beyond which ntfy turns it into a file. */
const LONGEST_NAME = 60;
const MOST_ASKERS = 5;

export interface Notification {
  title: string;
  body: string;
  /** What a tap opens. */
  click?: string;
}

const shortened = (name: string) => [...name.replace(/\p{Cc}+/gu, " ")].slice(0, LONGEST_NAME).join("");

function askerOf({ request, progress }: RequestRecord): string {
  return `${shortened(progress.owner.name)} in ${shortened(projectLabel(request.agent.project, []))}`;
}

/** Whoever knows the topic can read this, so it holds no text of a request and no ticket. */
export function notificationOf(records: RequestRecord[], publicUrl?: string): Notification {
  const askers = [...new Set(records.map(askerOf))];
  const more = askers.length > MOST_ASKERS ? ` and ${askers.length - MOST_ASKERS} more` : "";
  const names = askers.slice(0, MOST_ASKERS).join(", ") + more;
  const [first] = records;
  return {
    title: askers.length === 1 ? names : `${askers.length} agents`,
    body: records.length === 1 ? `${names} is waiting for you.` : `${records.length} requests are waiting: ${names}.`,
    click: publicUrl && first && `${publicUrl}/r/${first.request.id}`,
  };
}

/** A header holds ASCII only. ntfy reads other text in the form of RFC 2047. */
function headerText(text: string): string {
  return /^[ -~]*$/.test(text) ? text : `=?UTF-8?B?${Buffer.from(text).toString("base64")}?=`;
}

function failureOf({ statusCode = 0, headers }: IncomingMessage): SendFailure | undefined {
  if (statusCode >= 200 && statusCode < 300) return undefined;
  const retryAfter = Number(headers["retry-after"]) * SECOND || undefined;
  return { cause: `it answered ${statusCode}`, retryAfter };
}

/** One POST. A redirect is not followed, so that nothing is contacted but the address that was set. */
export async function postNotification(
  url: string,
  { title, body, click }: Notification,
  patience = PATIENCE,
): Promise<SendFailure | undefined> {
  const signal = AbortSignal.timeout(patience);
  let wasSent = false;
  try {
    const request = url.startsWith("https:") ? httpsRequest : httpRequest;
    const headers = { "Content-Type": "text/plain; charset=utf-8", Title: headerText(title) };
    const post = request(url, { method: "POST", headers, signal, agent: false, ...CONNECT_ATTEMPT });
    post.once("finish", () => {
      wasSent = !signal.aborted;
    });
    if (click) post.setHeader("Click", click);
    const [response]: IncomingMessage[] = await once(post.end(body), "response");
    post.on("error", () => {}).destroy();
    return response && failureOf(response);
  } catch (error) {
    if (signal.aborted) return { cause: `it did not answer in ${patience / SECOND} s`, mayHaveArrived: wasSent };
    return { cause: `it cannot be reached (${errorCode(error) ?? "no answer"})` };
  }
}
