import { signal } from "@preact/signals";
import { PASS_COOKIE } from "../../server/protocol/devices.ts";
import { CREDENTIAL_REFUSED, shakeHands } from "../../server/protocol/handshake.ts";
import type { PageApi, PageEvent, PageMethod, PageParams, PageResult } from "../../server/protocol/page-calls.ts";
import { RpcClient } from "../../server/protocol/rpc-client.ts";
import { currentCredential, identityOf, keepToken, tryAnotherCredential } from "./credentials.ts";

/** `locked` means that this page has no credential that the hub accepts. */
export const connection = signal<"connecting" | "connected" | "reconnecting" | "locked">("connecting");

/** The hub has been out of reach for so long that no agent is about to restart it. */
export const hubStaysAway = signal(false);

/** The next hub will have another address and secret, so there is nothing to reconnect to. */
export const hubMoved = signal(false);

/** The hub ended a working connection, which it does when the browser is revoked. */
export const wasRevoked = signal(false);

/** Lets this connection upload files. */
export const uploadPass = signal("");

const FIRST_RETRY = 50;
const LONGEST_RETRY = 1000;
const ANSWERS_WITHIN = 5000;
/** A hub that is only just starting is no reason for a warning. */
const QUIET_RETRIES = 3;
/** These take about five seconds. */
const PATIENT_RETRIES = 8;

const listeners: ((event: PageEvent) => void)[] = [];
let failedTries = 0;
let giveUpSocket = () => {};

/** A browser does not ask again for a script that it failed to get, as when the hub died at that moment. */
let missesScript = false;
window.addEventListener("vite:preloadError", () => {
  missesScript = true;
});

const rpc = new RpcClient<PageApi, PageEvent>((event) => {
  if (event.event === "snapshot") onSnapshot(event);
  if (event.event === "moved") hubMoved.value = true;
  for (const listener of listeners) listener(event);
});

export function onEvent(listener: (event: PageEvent) => void): void {
  listeners.push(listener);
}

/** A call outlives the connection: it is sent again to each new hub until one answers. */
export function call<M extends PageMethod>(method: M, params: PageParams<M>): Promise<PageResult<M>> {
  return rpc.call(method, params as PageApi[M]["params"]);
}

function keepDevicePass(pass: string): void {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is asynchronous, and pictures load at once.
  document.cookie = `${PASS_COOKIE}=${pass}; Path=/; Secure; SameSite=Strict`;
}

function onSnapshot(snapshot: Extract<PageEvent, { event: "snapshot" }>): void {
  if (snapshot.token) keepToken(snapshot.token);
  if (snapshot.devicePass) keepDevicePass(snapshot.devicePass);
  failedTries = 0;
  uploadPass.value = snapshot.pass;
  connection.value = "connected";
  // The development server stamps no build.
  const { build } = document.documentElement.dataset;
  if (missesScript || (build && build !== snapshot.build)) location.reload();
}

function retryLater(): void {
  if (connection.value === "connected" || failedTries > QUIET_RETRIES) connection.value = "reconnecting";
  hubStaysAway.value = failedTries > PATIENT_RETRIES;
  setTimeout(connectOnceHubAnswers, Math.min(FIRST_RETRY * 2 ** failedTries++, LONGEST_RETRY));
}

/** Firefox delays a socket by up to a minute after failed tries, so the hub is looked for with plain requests. */
function connectOnceHubAnswers(): void {
  const answers = fetch("/", { method: "HEAD", signal: AbortSignal.timeout(ANSWERS_WITHIN) });
  // A proxy says 502 for a hub that is down.
  answers.then(({ status }) => (status < 500 ? connect() : retryLater()), retryLater);
}

function onRefused(credential: string | undefined): void {
  if (!tryAnotherCredential(credential)) {
    wasRevoked.value = connection.value === "connected";
    connection.value = "locked";
    return;
  }
  if (connection.value === "connected") connection.value = "reconnecting";
  connect();
}

/** A socket whose network has gone may stay open for minutes, even once it is told to close. */
export function abandonSocket(): void {
  giveUpSocket();
}

export async function connect(): Promise<void> {
  const credential = currentCredential();
  const identity = identityOf(credential);
  if (!identity) return onRefused(credential);

  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/page`);
  const closed = new Promise<{ code?: number }>((resolve) => {
    socket.addEventListener("close", resolve);
    giveUpSocket = () => {
      socket.close();
      resolve({});
    };
  });
  const handshake = await Promise.race([shakeHands(socket, identity), closed]);
  if (handshake === "trusted") rpc.use(socket);
  else socket.close();

  const { code } = await closed;
  if (hubMoved.value) connection.value = "locked";
  else if (code === CREDENTIAL_REFUSED || handshake === "impostor") onRefused(credential);
  else retryLater();
}
