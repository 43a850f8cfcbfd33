import { expect, test } from "vitest";
import { renderFully } from "../render-fully.ts";
import { drawDiagram } from "./draw.ts";

const labelsOf = (source) =>
  [...drawDiagram(source).svg.matchAll(/<text[^>]*>(.*?)<\/text>/g)].map(([, text]) =>
    text.replace(/<[^>]*>/g, "").trim(),
  );
const arrowsOf = (source) => drawDiagram(source).svg.match(/<polyline[^>]*marker-end/g).length;

test.each([
  ["graph TD;A-->B;B-->C;", ["A", "B", "C"], 2],
  ["flowchart\n a --> |yes| b\n b[Later label] -- no --> c & d", ["yes", "no", "no", "a", "Later label", "c", "d"], 3],
  ['flowchart LR\n A["rows[0] (*.ts) | x"] -.-> B[(Store)] ===> C[/in/]', ["rows[0] (*.ts) | x", "Store", "in"], 2],
  ["graph LR\n 客户端 -->|请求| api-gateway[/api/users]", ["请求", "客户端", "/api/users"], 1],
  ['graph LR\n subgraph S["Back end"]\n a --> b\n end\n c --> S\n style a fill:#f96', ["Back end", "a", "b", "c"], 2],
])(
  "draws every label and arrow of %j",
  (source, labels, arrows) => {
    expect(labelsOf(source).sort()).toEqual(labels.sort());
    expect(arrowsOf(source)).toBe(arrows);
  },
  30_000,
);

test.each([
  ["sequenceDiagram\n autonumber\n actor U as User\n U->>+API: GET /a\n alt hit\n API-->>-U: 200\n end", "2. 200"],
  ["stateDiagram-v2\n [*] --> Idle\n Idle --> Busy: job\n Busy --> [*]", "job"],
  ["classDiagram\n class Repo {\n <<interface>>\n +find(id) User\n }\n Repo <|.. Sql : implements", "implements"],
  ["erDiagram\n ORDER }o--|| USER : belongs\n USER {\n uuid id PK, FK\n }", "belongs"],
])("draws %j", (source, label) => {
  expect(labelsOf(source)).toContain(label);
});

test.each([
  [
    "---\ntitle: Jobs\n---\nstateDiagram-v2\n A --> B\n note right of A\n  Waits here\n end note",
    ["Jobs", "A: Waits here"],
  ],
  ['erDiagram\n USER {\n text email UK "lower case"\n }', ["email: lower case"]],
  ["sequenceDiagram\n A->>B: hi\n Note over A,B: in the drawing", []],
])("what has no place in the drawing of %j goes under it", (source, notes) => {
  expect(drawDiagram(source).notes).toEqual(notes);
});

test.each([
  "graph TD\n A --> ",
  "graph TD\n A[open --> B",
  "graph TD\n A --x B",
  "pie\n 'a': 1",
  "sequenceDiagram\n A->>B: hi\n A to B",
  "classDiagram\n A <|-- B\n B .. C",
  `graph TD\n${Array.from({ length: 400 }, (_, index) => `n${index} --> n${index * 7}`).join("\n")}`,
])("shows the source of what it cannot draw whole (%#)", async (source) => {
  const [html] = await renderFully({ texts: [`\`\`\`mermaid\n${source}\n\`\`\``], options: {} });
  expect(html).toMatch(/^<div class="code"/);
});

test("labels stay text, and the drawing can run or fetch nothing", () => {
  const source = [
    'graph TD\n A["<img src=x onerror=alert(1)>"] --> B',
    'click A "https://example.com"',
    'style B fill:url(https://example.com/a),stroke:red" onload="alert(1)',
  ].join("\n");
  expect(labelsOf(source)).toContain("&lt;img src=x onerror=alert(1)&gt;");
  expect(drawDiagram(source).svg).not.toMatch(/<(img|style|a)\b|https?:|onload|style=/);
});
