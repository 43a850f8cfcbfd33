import type Router from "router";
import { digest } from "../protocol/digest.ts";
import type { Spec } from "../protocol/kinds/index.ts";
import type { CardContent } from "../protocol/page-calls.ts";
import type { StoredRequest } from "../protocol/records.ts";
import type { RequestRepository } from "../requests/request-repository.ts";
import { HTML, send, setHeaders } from "./reply.ts";

/** `allow-same-origin` lets the page measure a mock-up. It gives the mock-up nothing, since no script runs there. */
const MOCKUP_POLICY = [
  "default-src 'none'",
  "style-src 'unsafe-inline'",
  "img-src data:",
  "font-src data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'self'",
  "sandbox allow-same-origin",
].join("; ");

export const MOCKUP_HEADERS = {
  "content-security-policy": MOCKUP_POLICY,
  "x-frame-options": "SAMEORIGIN",
  "x-dns-prefetch-control": "off",
};

/**
 * A content policy does not stop these tags from opening a connection ahead of time, or from leaving the page. Of two
 * attributes with one name the first counts, so each tag is given a harmless one, and keeps its place in the layout.
 * A link asks for a window named "none", which the sandbox refuses to open.
 */
const HARMLESS_ATTRIBUTES: Record<string, string> = {
  a: "target=none",
  area: "target=none",
  link: "rel=none",
  meta: "http-equiv=none",
  base: "href=about:blank",
  frame: "src=about:blank",
  iframe: "src=about:blank srcdoc=&#32;",
  object: "data=about:blank",
  embed: "src=about:blank",
};
const REACHES_OUT = new RegExp(`<(${Object.keys(HARMLESS_ATTRIBUTES).join("|")})(?=[\\s/])`, "gi");
/** What looks like a tag in a text area is text, and is shown as it was written. */
const TEXT_AREA = /(<textarea\b[^<>]*>)((?:(?!<\/?textarea).)*)(?=<\/textarea)/gis;

function inertHtml(html: string): string {
  const inert = html
    .replace(TEXT_AREA, (_whole, tag: string, text: string) => tag + text.replaceAll("<", "&lt;"))
    .replace(REACHES_OUT, (start, name: string) => `${start} ${HARMLESS_ATTRIBUTES[name.toLowerCase()]} `);
  return `<!doctype html>${inert}`;
}

function mockupsIn(spec: Spec): string[] {
  const lists = spec.kind === "form" ? spec.questions : spec.kind === "choice" ? [spec] : [];
  return lists.flatMap(({ options = [] }) => options.flatMap((option) => option.preview_html || []));
}

export function mockupAddresses({ id, spec }: StoredRequest): CardContent["mockups"] {
  return mockupsIn(spec).map((html) => [html, `/mockups/${id}/${digest(html)}`]);
}

/** A frame can send no pass, so the address holds the mock-up's hash: whoever can name it has seen it. */
export function mockupRoutes(router: Router.Router, requests: RequestRepository): void {
  router.get("/mockups/:id/:hash", ({ params }, response, next) => {
    const record = requests.find(params.id);
    const html = record && mockupsIn(record.request.spec).find((each) => digest(each) === params.hash);
    if (!html) return next();
    setHeaders(response, MOCKUP_HEADERS);
    send(response, HTML, inertHtml(html));
  });
}
