import type { FastifyInstance, FastifyRequest } from "fastify";
import { saveAttachment, saveScaledCopy } from "../home/attachments.ts";
import { sameText } from "../home/credentials.ts";
import { readOwnFile } from "../home/disk.ts";
import { limits } from "../protocol/limits.ts";
import type { Hub } from "./hub.ts";

type Upload = { Params: { id: string }; Querystring: { name?: unknown; owner?: unknown }; Body: Buffer | undefined };

/** Uploads from a connected page, and the pictures among them. No route takes a path. */
export function fileRoutes(app: FastifyInstance, hub: Hub): void {
  const { home } = hub.options;
  const hasPass = ({ headers }: FastifyRequest) =>
    [...hub.pages.values()].some((pass) => sameText(headers.authorization ?? "", `Bearer ${pass}`));

  app.removeAllContentTypeParsers();
  app.addContentTypeParser("application/octet-stream", { parseAs: "buffer" }, (_request, body, done) =>
    done(null, body),
  );

  app.route<Upload>({
    method: "POST",
    url: "/files/:id?",
    bodyLimit: limits.attachmentBytes,
    onRequest: async (request, reply) =>
      hasPass(request) ? undefined : reply.code(401).send({ error: "Not signed in." }),
    handler: async ({ params, query, body = Buffer.alloc(0) }) =>
      params.id
        ? saveScaledCopy(home, params.id, body)
        : saveAttachment(home, String(query.name ?? "file"), body, String(query.owner ?? "")),
  });

  // An <img> can send no pass, so the picture's unguessable id is its key.
  app.get<{ Params: { id: string } }>("/files/:id", async ({ params }, reply) => {
    const image = hub.store.attachment(params.id)?.images[0];
    const bytes = image && readOwnFile(image.path);
    if (!bytes) return reply.callNotFound();
    // An SVG opened in its own tab must not run scripts with the page's token.
    reply.header("content-security-policy", "default-src 'none'; style-src 'unsafe-inline'; sandbox");
    return reply.type(image.type).send(bytes);
  });
}
