import type { ServerResponse } from "node:http";

/** An SVG opened in its own tab must not run scripts with the page's token. */
export const FILE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; sandbox";

export const HTML = "text/html; charset=utf-8";

export function setHeaders(response: ServerResponse, headers: Record<string, string>): void {
  response.setHeaders(new Map(Object.entries(headers)));
}

export function send(response: ServerResponse, type: string, body: string | Buffer): void {
  response.setHeader("content-type", type).end(body);
}

export function sendJson(response: ServerResponse, value: unknown): void {
  send(response, "application/json; charset=utf-8", JSON.stringify(value));
}

/** The connection is closed, so that the rest of a refused body is never read. */
export function refuse(response: ServerResponse, status: number, error: string): void {
  response.statusCode = status;
  sendJson(response.setHeader("connection", "close"), { error });
}
