import { createHmac, timingSafeEqual } from "node:crypto";
import { DAY, MINUTE } from "../protocol/limits.ts";
import { newId } from "./disk.ts";
import type { Endpoint } from "./endpoint.ts";

/**
 * A credential is `id.key`, where the key is derived from the home's secret. Only the id ever crosses a socket: each
 * side proves that it has the key. So a stranger who takes the port learns nothing, even from an open page.
 */
export const ASKER_ID = "asker";

/** A window's ticket shows in the process list, so it lasts minutes. A link may wait days for its reader. */
const TICKET_LIFETIMES = { w: 5 * MINUTE, l: 7 * DAY };
const PAIRING_LIFETIME = 10 * MINUTE;

const TOKEN_PREFIXES = { local: "p-", paired: "d-" };

type TokenKind = keyof typeof TOKEN_PREFIXES;

type TicketKind = keyof typeof TICKET_LIFETIMES;

export function sign(key: string, text: string): string {
  return createHmac("sha256", key).update(text).digest("hex");
}

export function sameText(a: string, b: string): boolean {
  const [left, right] = [Buffer.from(a), Buffer.from(b)];
  return left.length === right.length && timingSafeEqual(left, right);
}

export function keyFor(secret: string, id: string): string {
  return sign(secret, `key:${id}`).slice(0, 32);
}

/** An asker's key holds the port too, so a stranger cannot pass its challenge on to a hub elsewhere. */
export function askerKey({ secret, port }: Endpoint): string {
  return keyFor(secret, `${ASKER_ID}:${port}`);
}

export function credential(secret: string, id: string): string {
  return `${id}.${keyFor(secret, id)}`;
}

export function newTokenId(kind: TokenKind): string {
  return newId(TOKEN_PREFIXES[kind]);
}

/** Nothing, if the id is not a token's. */
export function tokenKind(id: string): TokenKind | undefined {
  if (!/^.-[0-9a-f]{16}$/.test(id)) return undefined;
  return (Object.keys(TOKEN_PREFIXES) as TokenKind[]).find((kind) => id.startsWith(TOKEN_PREFIXES[kind]));
}

export function newPairingTicket(secret: string): { id: string; credential: string } {
  const id = newId(`q-${(Date.now() + PAIRING_LIFETIME).toString(36)}-`, 6);
  return { id, credential: credential(secret, id) };
}

export function isPairingTicket(id: string): boolean {
  return id.startsWith("q-");
}

/** When the ticket with this id runs out; 0 if it is no ticket. */
export function ticketExpiry(id: string): number {
  return Number.parseInt(/^[wlq]-([0-9a-z]{1,10})-[0-9a-f]{12}$/.exec(id)?.[1] ?? "0", 36);
}

export function newPageUrl(endpoint: Endpoint, kind: TicketKind, requestId = ""): string {
  const expiry = (Date.now() + TICKET_LIFETIMES[kind]).toString(36);
  const ticket = credential(endpoint.secret, newId(`${kind}-${expiry}-`, 6));
  const origin = `http://127.0.0.1:${endpoint.port}`;
  // Chromium keeps a record in the person's profile for each path that an app window opens at, so all share one.
  if (kind === "w") return `${origin}/?ticket=${ticket}${requestId && `&request=${requestId}`}`;
  return `${origin}/${requestId && `r/${requestId}`}?ticket=${ticket}`;
}
