import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { get } from "node:https";
import { callHub } from "../asker/call-hub.ts";
import { errorCode } from "../home/disk.ts";
import { phoneEnvironment } from "../home/phone-settings.ts";
import type { Settings } from "../home/settings.ts";
import { CONNECT_ATTEMPT, HUB_HEADER, type PhoneCheck } from "../protocol/devices.ts";
import { messageOf } from "../protocol/errors.ts";
import { SECOND } from "../protocol/limits.ts";
import { type Finding, fault, fine, note } from "./finding.ts";

const PATIENCE = 10 * SECOND;

async function fetchPage(url: string): Promise<IncomingMessage> {
  const request = get(url, { agent: false, signal: AbortSignal.timeout(PATIENCE), ...CONNECT_ATTEMPT });
  const [response] = await once(request, "response");
  request.on("error", () => {}).destroy();
  return response;
}

async function passesSockets(origin: string): Promise<boolean> {
  const { WebSocket } = await import("ws");
  const socket = new WebSocket(`${origin.replace("https", "wss")}/page`, {
    origin,
    handshakeTimeout: PATIENCE,
    ...CONNECT_ATTEMPT,
  });
  const opened = await once(socket, "open").then(
    () => true,
    () => false,
  );
  socket.terminate();
  return opened;
}

function unreachable(url: string, error: unknown): Finding {
  const code = errorCode(error) ?? "";
  if (/CERT|SIGNATURE/.test(code)) {
    const remedy = "Give the proxy one that the phone trusts. For your own authority, set NODE_EXTRA_CA_CERTS.";
    return fault(`The certificate of ${url} is not trusted (${code}).`, remedy);
  }
  if (code === "EPROTO") return fault(`${url} speaks plain http.`, "Turn on HTTPS in the proxy.");
  const cause = code === "ABORT_ERR" ? "no answer in time" : code || messageOf(error);
  return fault(`${url} cannot be reached (${cause}).`, "Start the proxy, or correct POPASK_PUBLIC_URL.");
}

async function checkProxy({ publicUrl, publicPort }: Settings, hub: PhoneCheck): Promise<Finding> {
  if (!publicUrl || !publicPort) {
    return fault(`${publicUrl ? "POPASK_PUBLIC_PORT" : "POPASK_PUBLIC_URL"} is not set.`, "Run: popask pair");
  }
  if (hub.portFault) return fault(hub.portFault, "Free it, or set another port here and in the proxy.");
  const target = `http://127.0.0.1:${publicPort}`;
  try {
    const { statusCode, headers } = await fetchPage(publicUrl);
    if (headers[HUB_HEADER] !== hub.hubId) {
      const text = `${publicUrl} answers ${statusCode}, but not from this hub's public port.`;
      return fault(text, `Point the proxy at ${target}, and never at the hub's own port.`);
    }
    if (statusCode !== 200) {
      const remedy = "Have the proxy keep the Host header or set it to 127.0.0.1, and forward https only.";
      return fault(`The hub answers ${statusCode} to what ${publicUrl} forwards.`, remedy);
    }
  } catch (error) {
    return unreachable(publicUrl, error);
  }
  if (!(await passesSockets(publicUrl))) {
    const remedy = "Have the proxy use HTTP/1.1 and pass on the Upgrade, Connection and Origin headers.";
    return fault(`${publicUrl} serves the page, but not its WebSocket.`, remedy);
  }
  const text = `${publicUrl} leads to ${target}.`;
  return hub.pairedDevices > 0 ? fine(text) : note(`${text} No phone is paired yet; run popask pair.`);
}

/** Only the host is named, since the topic is a secret and reports get pasted. */
function checkReceiver(url: string, { notifyFault }: PhoneCheck): Finding {
  const { host } = new URL(url);
  if (!notifyFault) return fine(`${host} took a test notification.`);
  const remedy = notifyFault.endsWith("429")
    ? "It limits how many messages it takes. Wait, or use a server of your own."
    : "Check that POPASK_NOTIFY_URL is the whole address of a topic, with user:password@ if it needs them.";
  return fault(`${host} did not take a test notification: ${notifyFault}.`, remedy);
}

/** The hub sends the test notification itself, since it is the one that must get through later. */
export async function checkPhone(settings: Settings): Promise<[subject: string, Finding][]> {
  const { publicUrl, publicPort, notifyUrl } = settings;
  const findings: [string, Finding][] = [];
  if (!publicUrl && !publicPort && !notifyUrl) return findings;
  // A hub that is started for this leaves by itself.
  const hub = await callHub(settings, "checkPhone", { environment: phoneEnvironment() });
  if (publicUrl || publicPort) findings.push(["Proxy", await checkProxy(settings, hub)]);
  if (notifyUrl) findings.push(["Notifications", checkReceiver(notifyUrl, hub)]);
  return findings;
}
