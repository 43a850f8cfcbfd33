import { expect, test, vi } from "vitest";
import { renderFully } from "./render-fully.ts";

// The first diagram of each type loads a part of Mermaid.
vi.setConfig({ testTimeout: 30_000 });

const html = async (source) => (await renderFully({ texts: [`\`\`\`mermaid\n${source}\n\`\`\``], options: {} }))[0];
const svgOf = async (source) => /<svg.*<\/svg>/s.exec(await html(source))?.[0];
const labelsOf = (svg) => [...svg.matchAll(/<text.*?<\/text>/g)].map(([text]) => text.replace(/<[^>]*>/g, ""));

test.each([
  ["graph TD;A-->|yes|B;", "yes"],
  ["flowchart LR\n 客户端 --x api-gateway", "客户端"],
  ["sequenceDiagram\n box Ours\n participant A\n end\n A->>B: GET /a", "Ours"],
  ["stateDiagram-v2\n state c <<choice>>\n A --> c\n note right of A: Waits", "Waits"],
  ["classDiagram\n Repo~T~ <|.. Sql", "Repo&lt;T&gt;"],
  ['erDiagram\n USER {\n text email UK "lower case"\n }', "lower case"],
  ["gantt\n Backfill : 2026-01-05, 5d", "Backfill"],
  ['pie\n "Charts": 1', "Charts"],
  ["gitGraph\n commit\n branch fix\n commit", "fix"],
  ["mindmap\n Auth\n  Tokens", "Tokens"],
  ["timeline\n 2024 : First", "First"],
  ['C4Context\n System(s, "Shop")', "Shop"],
  ["architecture-beta\n service db(database)[Store]", "Store"],
  ["---\ntitle: Jobs\nconfig:\n  layout: elk\n---\nflowchart TD\n A --> B", "Jobs"],
])("%j is drawn with its label", async (source, label) => {
  expect(labelsOf(await svgOf(source))).toContain(label);
});

/** The box of each node of a flowchart by its label, and the corners of each arrow. */
function geometryOf(svg) {
  const nodes = svg.matchAll(/translate\((.+?),(.+?)\)"><rect x="(.+?)" y="(.+?)"[^>]*\/><text[^>]*>(\w+)/g);
  const boxes = [...nodes].map(([, x, y, left, top, label]) => ({ label, x: +x, y: +y, across: -left, down: -top }));
  const arrows = [...svg.matchAll(/<path d="([^"]+)" fill="none"/g)].map(([, path]) =>
    [...path.matchAll(/([\d.]+),([\d.]+)(?=[A-Z]|$)/g)].map(([, x, y]) => ({ x: +x, y: +y })),
  );
  return { boxes, arrows };
}

const isWithin = (margin, point, box) =>
  Math.abs(point.x - box.x) <= box.across + margin && Math.abs(point.y - box.y) <= box.down + margin;

const pointsAlong = (corners) =>
  corners.slice(1).flatMap((to, index) => {
    const from = corners[index];
    return [0.25, 0.5, 0.75].map((part) => ({
      x: from.x + (to.x - from.x) * part,
      y: from.y + (to.y - from.y) * part,
    }));
  });

test.each([
  ["", ["API --> Cache", "Cache --> DB", "API --> DB"]],
  ["", ["Orders --> OrdersDB", "Orders --> Kafka", "Billing --> Kafka", "Billing --> BillingDB"]],
  ["subgraph Cloud\nGateway\nAuth\nsubgraph Data\nStore\nIndex\nend\nend", ["Gateway --> Store", "Auth --> Index"]],
])("each arrow joins its own two boxes, and passes behind none (%#)", async (groups, written) => {
  const { boxes, arrows } = geometryOf(await svgOf(["flowchart TD", groups, ...written].join("\n")));
  // A line stops short of its box, where its arrowhead starts.
  const labelAt = (point) => boxes.find((box) => isWithin(16, point, box))?.label;
  const drawn = arrows.map((corners) => `${labelAt(corners[0])} --> ${labelAt(corners.at(-1))}`);
  expect(drawn.sort()).toEqual(written.toSorted());
  const hidden = arrows.flatMap(pointsAlong).filter((point) => boxes.some((box) => isWithin(-1, point, box)));
  expect(hidden).toEqual([]);
});

test.each([
  "graph TD\n A --> ",
  "graph TD\n A[open --> B",
  "sequenceDiagram\n loop forever\n A->>B: hi",
  "no diagram at all",
  `graph TD\n${Array.from({ length: 600 }, (_, index) => `n${index} --> n${index * 7}`).join("\n")}`,
])("what Mermaid refuses is shown as source (%#)", async (source) => {
  expect(await html(source)).toMatch(/^<div class="code"/);
});

test("a diagram's own theme is ignored, since it could be unreadable on the page", async () => {
  const source = "graph TD\n A --> B";
  const theme = '%%{init: {"theme": "dark", "themeVariables": {"lineColor": "#fff"}}}%%';
  expect(await svgOf(`${theme}\n${source}`)).toBe(await svgOf(source));
});

test("labels stay text, and the drawing can run, fetch or link to nothing", async () => {
  const svg = await svgOf(
    [
      'graph TD\n A["<script>"] --> B:::copy',
      'C@{ img: "/files/a.png", label: "Logo" }',
      'click A "https://example.com"\n click B "/api"',
    ].join("\n"),
  );
  expect(labelsOf(svg)).toEqual(["&lt;script&gt;", "B", "Logo"]);
  expect(svg).not.toMatch(/<(script|style|a)\b|https?:| (href|style|class)=/);
});
