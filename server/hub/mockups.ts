import type { FastifyInstance } from "fastify";
import { digest } from "../protocol/digest.ts";
import type { Spec } from "../protocol/kinds/index.ts";
import type { CardContent } from "../protocol/page-calls.ts";
import { ID_PATTERN, type StoredRequest } from "../protocol/records.ts";
import type { RequestRepository } from "../requests/request-repository.ts";

/** `allow-same-origin` lets the page measure a mock-up. It gives the mock-up nothing, since no script runs there. */
const POLICY = [
  "default-src 'none'",
  "style-src 'unsafe-inline'",
  "img-src data:",
  "font-src data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'self'",
  "sandbox allow-same-origin",
].join("; ");

/** A content policy does not stop these from opening a connection ahead of time, or from changing a link. */
const REACHES_OUT = /<(link|meta|base|i?frame|fencedframe|object|embed|set|animate)(?=[\s/>])/gi;
const LINK = /<(a|area)(?=[\s/])/gi;

/** Of two attributes with one name the first counts, so each link now asks for a new tab, which the sandbox refuses. */
function inertHtml(html: string): string {
  return `<!doctype html>${html.replace(REACHES_OUT, "<wbr").replace(LINK, '<$1 href="#" target="_blank"')}`;
}

function mockupsIn(spec: Spec): string[] {
  const lists = spec.kind === "form" ? spec.questions : spec.kind === "choice" ? [spec] : [];
  return lists.flatMap(({ options = [] }) => options.flatMap((option) => option.preview_html || []));
}

export function mockupAddresses({ id, spec }: StoredRequest): CardContent["mockups"] {
  return mockupsIn(spec).map((html) => [html, `/mockups/${id}/${digest(html)}`]);
}

/** A frame can send no pass, so the address holds the mock-up's hash: whoever can name it has seen it. */
export function mockupRoutes(app: FastifyInstance, requests: RequestRepository): void {
  app.get<{ Params: { id: string; hash: string } }>("/mockups/:id/:hash", ({ params }, reply) => {
    const record = ID_PATTERN.test(params.id) ? requests.find(params.id) : undefined;
    const html = record && mockupsIn(record.request.spec).find((each) => digest(each) === params.hash);
    if (!html) return reply.callNotFound();
    reply.headers({
      "content-security-policy": POLICY,
      "x-frame-options": "SAMEORIGIN",
      "x-dns-prefetch-control": "off",
    });
    return reply.type("text/html; charset=utf-8").send(inertHtml(html));
  });
}
