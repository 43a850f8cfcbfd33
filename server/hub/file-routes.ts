import type { IncomingMessage } from "node:http";
import readBody from "raw-body";
import type Router from "router";
import { saveAttachment, saveScaledCopy } from "../home/attachments.ts";
import { sameText } from "../home/credentials.ts";
import { readOwnFile } from "../home/disk.ts";
import { limits } from "../protocol/limits.ts";
import type { Hub } from "./hub.ts";
import { FILE_POLICY, refuse, send, sendJson } from "./reply.ts";

/** Uploads from a connected page, and the pictures among them. No route takes a path. */
export function fileRoutes(router: Router.Router, hub: Hub): void {
  const { home } = hub.options;
  const hasPass = ({ headers }: IncomingMessage) =>
    [...hub.pages.values()].some((pass) => sameText(headers.authorization ?? "", `Bearer ${pass}`));

  router.post("/files{/:id}", async (request, response) => {
    if (!hasPass(request)) return refuse(response, 401, "Not signed in.");
    const body = await readBody(request, { length: request.headers["content-length"], limit: limits.attachmentBytes });
    if (request.params.id) return sendJson(response, saveScaledCopy(home, request.params.id, body));
    const query = new URL(request.originalUrl, "http://hub").searchParams;
    sendJson(response, saveAttachment(home, query.get("name") ?? "file", body, query.get("owner") ?? ""));
  });

  // An <img> can send no pass, so the picture's unguessable id is its key.
  router.get("/files/:id", ({ params }, response, next) => {
    const image = hub.store.attachment(params.id)?.images[0];
    const bytes = image && readOwnFile(image.path);
    if (!bytes) return next();
    response.setHeader("content-security-policy", FILE_POLICY);
    send(response, image.type, bytes);
  });
}
