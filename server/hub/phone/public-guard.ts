import type { FastifyReply, FastifyRequest } from "fastify";
import { HUB_HEADER, PAIRING_PATH, PASS_COOKIE } from "../../protocol/devices.ts";
import { contentPolicy, isFromOwnPage, LOOPBACK_HOST, SAFETY_HEADERS } from "../guard.ts";
import { cookieOf } from "./pairing-cookie.ts";
import type { Phones } from "./phones.ts";
import type { PublicPort } from "./public-port.ts";

/** All that a stranger may have. Any other route, also one added later, needs a paired device's pass. */
const STATIC_ROUTES = new Set(["/", "/r/:id", "/assets/:name", "/manifest.webmanifest"]);
/** It says nothing until its own handshake has passed. */
const PAGE_SOCKET = "/page";

/** Forwarded headers are anyone's to write, so here they can only get a request refused. */
function reasonToRefuse(request: FastifyRequest, origin: string): string | undefined {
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

/** Runs before every route of the public port, and before any body is read. */
export function publicGuard(phones: Phones, { origin, strangers }: PublicPort) {
  return async (request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply | undefined> => {
    reply.headers({
      ...SAFETY_HEADERS,
      "content-security-policy": `${contentPolicy(origin)}; manifest-src 'self'`,
      [HUB_HEADER]: phones.hubId,
      // A proxy would reuse the connection for someone else, with its limits lifted.
      connection: "close",
    });
    const error = reasonToRefuse(request, origin);
    if (error) return reply.code(403).send({ error });

    const route = request.routeOptions.url ?? "";
    if (request.headers.upgrade)
      return route === PAGE_SOCKET ? undefined : reply.code(403).send({ error: "Forbidden." });
    if (phones.acceptsPass(cookieOf(request, PASS_COOKIE))) strangers.release(request.socket);
    // The pairing route checks a credential of its own.
    else if (!STATIC_ROUTES.has(route) && route !== PAIRING_PATH)
      return reply.code(401).send({ error: "Not signed in." });
    return undefined;
  };
}
