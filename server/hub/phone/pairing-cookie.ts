// Safari deletes what a page has stored after a week without a visit, but keeps a cookie that the server has set.
// A paired page therefore has the hub set a cookie, and trades that for its token when the token is gone.

import type { IncomingMessage } from "node:http";
import type Router from "router";
import { credential, keyFor, sameText, sign, tokenKind } from "../../home/credentials.ts";
import { PAIRING_HEADER, PAIRING_PATH } from "../../protocol/devices.ts";
import { DAY, SECOND } from "../../protocol/limits.ts";
import type { Devices } from "../devices.ts";
import { refuse, send } from "../reply.ts";

const COOKIE = "__Secure-popask-pairing";
/** The hub decides when a pairing lapses, so the cookie only has to outlast that. Its path keeps it out of every other request. */
const ATTRIBUTES = `Path=${PAIRING_PATH}; Max-Age=${(365 * DAY) / SECOND}; Secure; HttpOnly; SameSite=Strict`;

export function cookieOf({ headers }: IncomingMessage, name: string): string {
  const cookies = headers.cookie?.split(/;\s*/) ?? [];
  return cookies.find((cookie) => cookie.startsWith(`${name}=`))?.slice(name.length + 1) ?? "";
}

/** The proof is signed with the token's key, so the pass that loads pictures cannot be traded up for a token. */
export function pairingRoute(router: Router.Router, devices: Devices, secret: string): void {
  router.post(PAIRING_PATH, (request, response) => {
    const [id = "", proof = ""] = String(request.headers[PAIRING_HEADER] ?? cookieOf(request, COOKIE)).split(".");
    const isPaired = tokenKind(id) === "paired" && devices.accepts(id);
    if (!sameText(proof, sign(keyFor(secret, id), PAIRING_PATH)) || !isPaired)
      return refuse(response, 401, "Not signed in.");
    response.setHeader("set-cookie", `${COOKIE}=${id}.${proof}; ${ATTRIBUTES}`);
    send(response, "text/plain", credential(secret, id));
  });
}
