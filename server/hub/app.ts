import websocket from "@fastify/websocket";
import Fastify, { type FastifyError, type FastifyInstance } from "fastify";
import { InputError } from "../protocol/errors.ts";
import { MEGABYTE } from "../protocol/limits.ts";
import { serveAsker } from "./asker-socket.ts";
import type { Assets } from "./assets.ts";
import { fileRoutes } from "./file-routes.ts";
import { guard } from "./guard.ts";
import type { Hub } from "./hub.ts";
import { faultLine } from "./log.ts";
import { mockupRoutes } from "./mockups.ts";
import { servePage } from "./page-socket.ts";
import { manifestOf } from "./phone/manifest.ts";
import { pairingRoute } from "./phone/pairing-cookie.ts";
import { publicGuard } from "./phone/public-guard.ts";
import type { PublicPort } from "./phone/public-port.ts";

/** No route has a JSON schema (zod checks everything), so Fastify's compilers are left out of the bundle. */
const noCompiler = () => () => {
  throw new Error("Routes take no schemas.");
};

/** The routes of the hub's own port, or of the public one. Listening is the caller's job. */
export async function buildApp(hub: Hub, assets: Assets, publicPort?: PublicPort): Promise<FastifyInstance> {
  const app = Fastify({
    schemaController: { compilersFactory: { buildValidator: noCompiler, buildSerializer: noCompiler } },
  });
  await app.register(websocket, { options: { maxPayload: 32 * MEGABYTE } });
  app.addHook("onRequest", publicPort ? publicGuard(hub.phones, publicPort) : guard);

  app.setErrorHandler((error: FastifyError, _request, reply) => {
    const status = error instanceof InputError ? 400 : (error.statusCode ?? 500);
    if (status === 500) hub.options.log(faultLine(error));
    return reply
      .code(status)
      .send({ error: status === 413 ? "That is over the limit of 20 MB an attachment." : error.message });
  });
  app.setNotFoundHandler((_request, reply) => reply.code(404).send({ error: "Not found." }));

  for (const url of ["/", "/r/:id"])
    app.get(url, (_request, reply) => reply.type("text/html; charset=utf-8").send(assets.index));

  app.get<{ Params: { name: string } }>("/assets/:name", ({ params }, reply) => {
    const asset = assets.files.get(params.name);
    if (!asset) return reply.callNotFound();
    return reply.header("cache-control", "max-age=31536000, immutable").type(asset.type).send(asset.body);
  });

  app.get("/manifest.webmanifest", (_request, reply) =>
    reply.type("application/manifest+json").send(manifestOf(assets)),
  );

  if (publicPort) pairingRoute(app, hub.devices, hub.options.endpoint.secret);
  else {
    app.get("/asker", { websocket: true }, (socket) =>
      hub.authenticator.receive(socket, "asker", () => serveAsker(hub, socket)),
    );
  }
  app.get("/page", { websocket: true }, (socket, request) =>
    hub.authenticator.receive(
      socket,
      publicPort ? "phone" : "page",
      (credentialId, heldId) => {
        publicPort?.strangers.release(request.socket);
        servePage(hub, socket, { credentialId, heldId, userAgent: request.headers["user-agent"] }, assets.build);
      },
      request.socket,
    ),
  );
  fileRoutes(app, hub);
  mockupRoutes(app, hub.services.requests);
  return app;
}
