import { signal } from "@preact/signals";
import type { PageEvent, PageMethod, PageParams, PageResult } from "../../server/protocol/page-calls.ts";
import { readStored, writeStored } from "./storage.ts";
import { dropTicketFromAddress, ticketInAddress } from "./ticket.ts";

export const connection = signal<"connecting" | "connected" | "reconnecting" | "locked">("connecting");

/** Lets this connection upload files. */
export const uploadPass = signal("");

const REFUSED = 4401;
const LONGEST_RETRY = 1000;

interface OpenCall {
  frame: string;
  resolve(result: never): void;
  reject(error: Error): void;
}

const calls = new Map<number, OpenCall>();
const listeners: ((event: PageEvent) => void)[] = [];
/** The socket, once the hub at its other end has proved itself. */
let trusted: WebSocket | undefined;
let lastCall = 0;
let failures = 0;
let unusedTicket = ticketInAddress();
let token = readStored<string>("localStorage", "token");

const hex = (bytes: Uint8Array) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");

function newId(): string {
  return hex(crypto.getRandomValues(new Uint8Array(12)));
}

async function sign(key: string, text: string): Promise<string> {
  const encoder = new TextEncoder();
  const hmac = await crypto.subtle.importKey("raw", encoder.encode(key), { name: "HMAC", hash: "SHA-256" }, false, [
    "sign",
  ]);
  return hex(new Uint8Array(await crypto.subtle.sign("HMAC", hmac, encoder.encode(text))));
}

export function onEvent(listener: (event: PageEvent) => void): void {
  listeners.push(listener);
}

/** A call outlives the connection: it is sent again to each new hub until one answers. */
export function call<M extends PageMethod>(method: M, params: PageParams<M>): Promise<PageResult<M>> {
  return new Promise((resolve, reject) => {
    const frame = JSON.stringify({ call: ++lastCall, method, params });
    calls.set(lastCall, { frame, resolve, reject });
    trusted?.send(frame);
  });
}

function welcome(snapshot: Extract<PageEvent, { event: "snapshot" }>): void {
  if (snapshot.token) {
    token = snapshot.token;
    writeStored("localStorage", "token", token);
    spendTicket();
  }
  failures = 0;
  uploadPass.value = snapshot.pass;
  connection.value = "connected";
  // The development server stamps no build.
  const { build } = document.documentElement.dataset;
  if (build && build !== snapshot.build) location.reload();
}

function receive(frame: PageEvent | { event?: undefined; call: number; result: never; error?: string }): void {
  if (frame.event) {
    if (frame.event === "snapshot") welcome(frame);
    for (const listener of listeners) listener(frame);
    return;
  }
  const open = calls.get(frame.call);
  calls.delete(frame.call);
  if (frame.error === undefined) open?.resolve(frame.result);
  else open?.reject(new Error(frame.error));
}

function spendTicket(): void {
  unusedTicket = undefined;
  dropTicketFromAddress();
}

function closed(refused: boolean): void {
  trusted = undefined;
  const stored = readStored<string>("localStorage", "token");
  if (refused && !unusedTicket && (stored ?? token) === token) {
    connection.value = "locked";
    return;
  }
  if (refused) spendTicket();
  token = stored ?? token;
  if (connection.value === "connected" || failures > 3) connection.value = "reconnecting";
  setTimeout(connect, refused ? 0 : Math.min(50 * 2 ** failures++, LONGEST_RETRY));
}

/** The key is never sent. The hub proves that it knows it first, so a stranger on the port is told nothing. */
export function connect(): void {
  const [id, key] = (unusedTicket ?? token ?? "").split(".");
  if (!id || !key) {
    closed(true);
    return;
  }
  const nonce = newId();
  const current = new WebSocket(`ws://${location.host}/page`);
  let impostor = false;
  const expected = sign(key, `hub:${nonce}`);
  current.onopen = () => current.send(JSON.stringify({ id, nonce }));
  current.onclose = ({ code }) => closed(code === REFUSED || impostor);
  current.onmessage = async ({ data }) => {
    current.onmessage = null;
    const { proof, nonce: challenge } = JSON.parse(data);
    const ownProof = await sign(key, `client:${challenge}`);
    impostor = proof !== (await expected);
    if (impostor || current.readyState !== WebSocket.OPEN) return current.close();
    current.onmessage = (message) => receive(JSON.parse(message.data));
    current.send(JSON.stringify({ proof: ownProof }));
    // Sent without waiting for the welcome, which saves the first card a round trip.
    for (const { frame } of calls.values()) current.send(frame);
    trusted = current;
  };
}
