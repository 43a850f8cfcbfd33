import type { IncomingMessage } from "node:http";
import type Router from "router";
import { HUB_HEADER, PASS_COOKIE } from "../../protocol/devices.ts";
import { contentPolicy, isFromOwnPage, LOOPBACK_HOST, SAFETY_HEADERS } from "../guard.ts";
import { refuse, setHeaders } from "../reply.ts";
import { cookieOf } from "./pairing-cookie.ts";
import type { Phones } from "./phones.ts";
import type { PublicPort } from "./public-port.ts";

/** Forwarded headers are anyone's to write, so here they can only get a request refused. */
function reasonToRefuse(request: IncomingMessage, origin: string): string | undefined {
  const { host = "", "x-forwarded-proto": protocol } = request.headers;
  const { hostname } = new URL(origin);
  if (protocol === "http" || request.headers.origin === origin.replace("https:", "http:")) {
    return "Plain http is refused. Use https.";
  }
  // Some proxies keep the Host, some drop its port, and some put their target's there.
  if (host.toLowerCase().replace(/:\d{1,5}$/, "") !== hostname && !LOOPBACK_HOST.test(host)) {
    return "The Host header names neither POPASK_PUBLIC_URL nor a loopback address.";
  }
  return isFromOwnPage(request, origin) ? undefined : "Forbidden.";
}

/** The page's socket needs no pass, since it says nothing until its own handshake has passed. */
export function mayPublicSocketOpen(request: IncomingMessage, { origin }: PublicPort): boolean {
  return request.url === "/page" && !reasonToRefuse(request, origin);
}

const hasPass = (request: IncomingMessage, phones: Phones) => phones.acceptsPass(cookieOf(request, PASS_COOKIE));

/** Runs before every route of the public port, and before any body is read. */
export function publicGuard(phones: Phones, { origin, strangers }: PublicPort): Router.RequestHandler {
  return (request, response, next) => {
    setHeaders(response, {
      ...SAFETY_HEADERS,
      "content-security-policy": `${contentPolicy(origin)}; manifest-src 'self'`,
      [HUB_HEADER]: phones.hubId,
      // A proxy would reuse the connection for someone else, with its limits lifted.
      connection: "close",
    });
    const reason = reasonToRefuse(request, origin);
    if (reason) return refuse(response, 403, reason);
    if (hasPass(request, phones)) strangers.release(request.socket);
    next();
  };
}

/** Lets only a paired device reach the routes that come after it. */
export function requirePass(phones: Phones): Router.RequestHandler {
  return (request, response, next) => (hasPass(request, phones) ? next() : refuse(response, 401, "Not signed in."));
}
