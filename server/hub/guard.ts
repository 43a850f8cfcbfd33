import type { IncomingMessage } from "node:http";
import type Router from "router";
import { refuse, setHeaders } from "./reply.ts";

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

function isFromLoopbackPage(request: IncomingMessage): boolean {
  const { host = "" } = request.headers;
  // Any port passes, since a forwarded one may have another number.
  return LOOPBACK_HOST.test(host) && isFromOwnPage(request, `http://${host}`);
}

export function maySocketOpen(request: IncomingMessage): boolean {
  const { host = "", origin } = request.headers;
  // Every browser sends an Origin with a socket, and no asker does.
  if (request.url === "/asker") return LOOPBACK_HOST.test(host) && origin === undefined;
  return request.url === "/page" && isFromLoopbackPage(request);
}

/** Runs before every route of the hub's own port, and before any body is read. */
export const guard: Router.RequestHandler = (request, response, next) => {
  setHeaders(response, SAFETY_HEADERS);
  if (!isFromLoopbackPage(request)) return refuse(response, 403, "Forbidden.");
  response.setHeader("content-security-policy", contentPolicy(`http://${request.headers.host}`));
  next();
};
