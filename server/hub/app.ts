import { createServer, type IncomingMessage } from "node:http";
import Router from "router";
import { type VerifyClientCallbackAsync, type WebSocket, WebSocketServer } from "ws";
import { InputError, messageOf } from "../protocol/errors.ts";
import { MEGABYTE } from "../protocol/limits.ts";
import { serveAsker } from "./asker-socket.ts";
import type { Assets } from "./assets.ts";
import { fileRoutes } from "./file-routes.ts";
import { guard, maySocketOpen } from "./guard.ts";
import type { Hub } from "./hub.ts";
import { faultLine } from "./log.ts";
import { mockupRoutes } from "./mockups.ts";
import { servePage } from "./page-socket.ts";
import { manifestOf } from "./phone/manifest.ts";
import { pairingRoute } from "./phone/pairing-cookie.ts";
import { mayPublicSocketOpen, publicGuard, requirePass } from "./phone/public-guard.ts";
import type { PublicPort } from "./phone/public-port.ts";
import { HTML, refuse, send } from "./reply.ts";

function pageRoutes(router: Router.Router, assets: Assets): void {
  router.get(["/", "/r/:id"], (_request, response) => send(response, HTML, assets.index));
  router.get("/assets/:name", ({ params }, response) => {
    const asset = assets.files.get(params.name);
    if (!asset) return refuse(response, 404, "Not found.");
    send(response.setHeader("cache-control", "max-age=31536000, immutable"), asset.type, asset.body);
  });
  router.get("/manifest.webmanifest", (_request, response) =>
    send(response, "application/manifest+json", JSON.stringify(manifestOf(assets))),
  );
}

function acceptSocket(hub: Hub, socket: WebSocket, request: IncomingMessage, build: string, publicPort?: PublicPort) {
  socket.on("error", () => socket.terminate());
  if (request.url === "/asker") return hub.authenticator.receive(socket, "asker", () => serveAsker(hub, socket));
  const admitted = (credentialId: string, heldId?: string) => {
    publicPort?.strangers.release(request.socket);
    servePage(hub, socket, { credentialId, heldId, userAgent: request.headers["user-agent"] }, build);
  };
  hub.authenticator.receive(socket, publicPort ? "phone" : "page", admitted, request.socket);
}

/** The router and the reader of bodies give their errors a status. */
function statusOf(error: unknown): number {
  return error instanceof InputError ? 400 : (Object(error).status ?? 500);
}

/** The routes and sockets of the hub's own port, or of the public one. Listening is the caller's job. */
export function buildApp(hub: Hub, assets: Assets, publicPort?: PublicPort) {
  const router = Router({ caseSensitive: true, strict: true });
  router.use(publicPort ? publicGuard(hub.phones, publicPort) : guard);
  pageRoutes(router, assets);
  if (publicPort) {
    pairingRoute(router, hub.devices, hub.options.endpoint.secret);
    // A stranger may have only the routes above.
    router.use(requirePass(hub.phones));
  }
  fileRoutes(router, hub);
  mockupRoutes(router, hub.services.requests);

  const server = createServer((request, response) =>
    router(request, response, (error) => {
      if (!error) return refuse(response, 404, "Not found.");
      const status = statusOf(error);
      if (status === 500) hub.options.log(faultLine(error));
      refuse(response, status, status === 413 ? "That is over the limit of 20 MB an attachment." : messageOf(error));
    }),
  );
  const verifyClient: VerifyClientCallbackAsync = ({ req }, decide) =>
    decide(publicPort ? mayPublicSocketOpen(req, publicPort) : maySocketOpen(req), 403);
  const sockets = new WebSocketServer({ server, verifyClient, maxPayload: 32 * MEGABYTE });
  sockets.on("connection", (socket, request) => acceptSocket(hub, socket, request, assets.build, publicPort));
  return { server, router, sockets };
}
