import type { IncomingMessage } from "node:http";
import type { FastifyReply, FastifyRequest } from "fastify";

export const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/i;

export const SAFETY_HEADERS = {
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
  "referrer-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "cache-control": "no-store",
};

export function contentPolicy(origin: string): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self' data: blob:",
    "frame-src 'self'",
    // Older Safari does not count a socket as 'self'.
    `connect-src 'self' ${origin.includes("[") ? "" : origin.replace("http", "ws")}`.trim(),
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; ");
}

/** Whether a request comes from the page at `ownOrigin`, or only opens it. */
export function isFromOwnPage(
  { headers, method }: Pick<IncomingMessage, "headers" | "method">,
  ownOrigin: string,
): boolean {
  if (headers.origin !== undefined) return headers.origin.toLowerCase() === ownOrigin.toLowerCase();
  if ((method !== "GET" && method !== "HEAD") || headers.upgrade) return false;
  // Another site may link to the page, as a chat in a browser does, but not load its parts.
  const site = headers["sec-fetch-site"];
  return (site !== "cross-site" && site !== "same-site") || headers["sec-fetch-dest"] === "document";
}

function isAllowed(request: FastifyRequest): boolean {
  const { host = "", origin } = request.headers;
  // Any port passes, since a forwarded one may have another number.
  if (!LOOPBACK_HOST.test(host)) return false;
  // Every browser sends an Origin with a socket, and no asker does.
  if (request.url.startsWith("/asker")) return origin === undefined;
  return isFromOwnPage(request, `http://${host}`);
}

/** Runs before every route of the hub's own port, and before any body is read. */
export async function guard(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply | undefined> {
  reply.headers(SAFETY_HEADERS);
  if (!isAllowed(request)) return reply.code(403).header("connection", "close").send({ error: "Forbidden." });
  reply.header("content-security-policy", contentPolicy(`http://${request.headers.host}`));
  return undefined;
}
