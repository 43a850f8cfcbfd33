import { once } from "node:events";
import { createServer, request as httpRequest, type IncomingMessage, type ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { type Duplex, pipeline } from "node:stream";
import { WebSocket, WebSocketServer } from "ws";
import type { Assets } from "../hub/assets.ts";
import { parseFrame } from "../hub/channel.ts";
import { contentPolicy, isFromOwnPage, SAFETY_HEADERS } from "../hub/guard.ts";
import { MOCKUP_HEADERS } from "../hub/mockups.ts";
import { isAnotherUser } from "../hub/peer-user.ts";
import { FILE_POLICY, HTML } from "../hub/reply.ts";
import { CREDENTIAL_REFUSED } from "../protocol/handshake.ts";

/** A card's HTML comes from the far hub. The content policy keeps it from running or loading, but not from a refresh. */
const STAY_SCRIPT = `window.navigation?.addEventListener("navigate", (event) => {
  if (!event.userInitiated && new URL(event.destination.url).origin !== location.origin) event.preventDefault();
});`;

interface Needs {
  name: string;
  assets: Assets;
  /** Nothing while the link is down. */
  link(): { open(path: "/hub"): Duplex } | undefined;
  /** Hears the method of each call that the page makes. The far machine cannot forge these. */
  pageCalled(method: unknown): void;
}

/** Only the status and the body of a reply are the far machine's. It sets no cookie, policy or redirect. */
function safeHeaders({ method, url = "" }: IncomingMessage, type = "") {
  if (url.startsWith("/mockups/")) return { "content-type": HTML, ...MOCKUP_HEADERS };
  const isPicture = method === "GET" && /^image\/[\w+-]+$/.test(type);
  return { "content-type": isPicture ? type : "application/json", "content-security-policy": FILE_POLICY };
}

/**
 * A far machine's page, on a loopback port of this desktop. Browsers share cookies between such ports, so the page's
 * code is this machine's own, and the far hub gets none of the browser's headers but those named here.
 */
export class PagePort {
  port = 0;
  private readonly sockets = new WebSocketServer({ noServer: true });
  private readonly server = createServer((request, response) => this.serve(request, response));

  constructor(private readonly needs: Needs) {
    this.server.on("upgrade", (request, socket: Socket, head) => {
      socket.on("error", () => socket.destroy());
      const isAllowed = request.url === "/page" && this.isOwn(request);
      const hub = isAllowed && needs.link()?.open("/hub");
      if (!hub) return socket.destroy();
      const headers = { "user-agent": request.headers["user-agent"] ?? "" };
      const options = { headers, origin: this.origin, perMessageDeflate: false, createConnection: () => hub as Socket };
      const far = new WebSocket(`ws://127.0.0.1:${this.port}/page`, options);
      far.on("error", () => socket.destroy());
      socket.on("close", () => far.terminate());
      // A window's ticket shows in the process list, and the far hub cannot see who brings it.
      const isStranger = isAnotherUser(socket);
      far.on("open", async () => {
        if ((await isStranger) || far.readyState !== WebSocket.OPEN) socket.destroy();
        else this.sockets.handleUpgrade(request, socket, head, (page) => this.relay(page, far));
      });
    });
  }

  get origin(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  async listen(port: number): Promise<void> {
    await once(this.server.listen({ host: "127.0.0.1", port, exclusive: true }), "listening");
    this.port = port;
  }

  private isOwn(request: IncomingMessage): boolean {
    return request.headers.host === `127.0.0.1:${this.port}` && isFromOwnPage(request, this.origin);
  }

  private relay(page: WebSocket, far: WebSocket): void {
    page.on("error", () => far.terminate());
    page.on("message", (data) => {
      far.send(String(data));
      this.needs.pageCalled(Object(parseFrame(data)).method);
    });
    far.on("message", (data) => page.send(String(data)));
    far.on("close", (code) => (code === CREDENTIAL_REFUSED ? page.close(code) : page.terminate()));
  }

  private serve(request: IncomingMessage, response: ServerResponse): unknown {
    const { name, assets, link } = this.needs;
    const [path = ""] = request.url?.split("?") ?? [];
    const asset = assets.files.get(path.replace("/assets/", ""));
    const own = { ...SAFETY_HEADERS, "content-security-policy": contentPolicy(this.origin) };
    const reply = (status: number, type = "text/plain", body: string | Buffer = "") =>
      response.writeHead(status, { ...own, "content-type": type }).end(body);

    if (!this.isOwn(request)) return reply(403);
    // This is how the page asks whether its hub is back.
    if (request.method === "HEAD" && !link()) return reply(502);
    const lasting = { ...own, "cache-control": "max-age=31536000, immutable" };
    if (asset) return response.writeHead(200, { ...lasting, "content-type": asset.type }).end(asset.body);
    if (path === "/stay.js") return reply(200, "text/javascript", STAY_SCRIPT);
    if (/^\/(r\/[\w-]+)?$/.test(path)) {
      const index = assets.index.replace("<html", `<html data-machine="${name}"`);
      return reply(200, HTML, index.replace("</head>", '<script defer src="/stay.js"></script></head>'));
    }
    if (!/^\/(files|mockups)(\/|$)/.test(path)) return reply(404);
    const hub = link()?.open("/hub");
    if (!hub) return reply(502, "application/json", JSON.stringify({ error: `${name} is out of reach just now.` }));

    const passed = /^(host|origin|authorization|content-type|content-length)$/;
    const headers = Object.fromEntries(Object.entries(request.headers).filter(([header]) => passed.test(header)));
    const options = { method: request.method, path: request.url, headers, createConnection: () => hub as Socket };
    const forwarded = httpRequest(options, (answer) => {
      const { statusCode = 0 } = answer;
      const status = statusCode === 200 || (statusCode >= 400 && statusCode < 600) ? statusCode : 502;
      response.writeHead(status, { ...own, ...safeHeaders(request, answer.headers["content-type"]) });
      pipeline(answer, response, () => {});
    });
    request.pipe(forwarded).on("error", () => response.destroy());
    return response.on("close", () => hub.destroy());
  }
}
