import type { Identity } from "../../server/protocol/handshake.ts";
import { readStored, writeStored } from "./storage.ts";

/** The one-time ticket in the link that opened this page. Until it is traded for a token, a reload still needs it. */
export function ticketInAddress(): string | undefined {
  // A pairing link has it in the fragment, which a proxy never sees.
  return new URLSearchParams(location.search || location.hash.slice(1)).get("ticket") ?? undefined;
}

function dropTicket(): void {
  history.replaceState(null, "", location.pathname);
}

/** Kept here too, for a browser that refuses storage. */
let token: string | undefined;

/** The ticket while there is one, and then the token, which another tab may have renewed. */
export function currentCredential(): string | undefined {
  token = readStored<string>("localStorage", "token") ?? token;
  return ticketInAddress() ?? token;
}

export function keepToken(newToken: string): void {
  token = newToken;
  writeStored("localStorage", "token", token);
  dropTicket();
}

/** Gives up on a credential that the hub has refused. Returns whether there is another to try. */
export function tryAnotherCredential(refused: string | undefined): boolean {
  if (ticketInAddress() !== undefined) dropTicket();
  return currentCredential() !== refused;
}

const hex = (bytes: Uint8Array) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");

async function sign(key: string, text: string): Promise<string> {
  const encoder = new TextEncoder();
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const hmac = await crypto.subtle.importKey("raw", encoder.encode(key), algorithm, false, ["sign"]);
  return hex(new Uint8Array(await crypto.subtle.sign("HMAC", hmac, encoder.encode(text))));
}

/** What one handshake needs, or nothing for a credential that is missing or cut short. */
export function identityOf(credential = ""): Identity | undefined {
  const [id, key] = credential.split(".");
  if (!id || !key) return undefined;
  const held = credential === token ? undefined : identityOf(token);
  return { id, held, nonce: hex(crypto.getRandomValues(new Uint8Array(12))), sign: (text) => sign(key, text) };
}
