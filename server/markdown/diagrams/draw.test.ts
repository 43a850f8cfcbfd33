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
  ["stateDiagram-v2\n A --> B: a*b*c", "a*b*c"],
  ["classDiagram\n class Repo {\n <<interface>>\n +find(id) User\n }\n Repo <|.. Sql : implements", "implements"],
  ["erDiagram\n ORDER }o--|| USER : belongs\n USER {\n uuid id PK, FK\n }", "belongs"],
])("draws %j", (source, label) => {
  expect(labelsOf(source)).toContain(label);
});

test.each([
  ["-db: Pool", "- db: Pool"],
  ["+static int count$", "+ static int count"],
  ["~Map~String, List~int~~ cache", "~ Map&lt;String, List&lt;int&gt;&gt; cache"],
  ["+onClose: () => void", "+ onClose: () =&gt; void"],
  ["+find(id: string): User", "+ find(id: string): User"],
  ["+load(ids: List~int~) Promise~User[]~", "+ load(ids: List&lt;int&gt;): Promise&lt;User[]&gt;"],
  ["+create()$ Repo", "+ create(): Repo"],
  ["+run(*args) -> None", "+ run(*args): None"],
])("draws the member %j", (member, label) => {
  expect(labelsOf(`classDiagram\n class Repo {\n ${member}\n }\n Repo --> Db`)).toEqual(["Repo", label, "Db"]);
  expect(labelsOf(`classDiagram\n Repo : ${member}`)).toEqual(["Repo", label]);
});

test.each([
  ["class Repo~T~\n Repo~T~ <|.. Sql", ["Repo&lt;T&gt;", "Sql"]],
  ["Map <|-- Lru : Map\n class Map~K,V~\n Map: +size", ["Map&lt;K,V&gt;", "+ size", "Lru", "Map"]],
  ["class A:::hot\n A --> B", ["A", "B"]],
])("a class is one box however it is named: %j", (statements, labels) => {
  expect(labelsOf(`classDiagram\n ${statements}`)).toEqual(labels);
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
  "graph TD\n A --x B --> C",
  "graph TD\n A --o B --> C",
  "sequenceDiagram\n loop forever\n A->>B: hi",
  "sequenceDiagram\n A->>B: hi\n else no",
  "pie\n 'a': 1",
  "sequenceDiagram\n A->>B: hi\n A to B",
  "classDiagram\n A <|-- B\n B .. C",
  `graph TD\n${Array.from({ length: 400 }, (_, index) => `n${index} --> n${index * 7}`).join("\n")}`,
])("shows the source of what it cannot draw whole (%#)", async (source) => {
  const [html] = await renderFully({ texts: [`\`\`\`mermaid\n${source}\n\`\`\``], options: {} });
  expect(html).toMatch(/^<div class="code"/);
});

/** The labels of a sequence from top to bottom, with a line wherever a block starts, divides or ends. */
function rowsOf(statements) {
  const { svg } = drawDiagram(`sequenceDiagram\n${statements.join("\n")}`);
  const texts = [...svg.matchAll(/<text x="[\d.]+" y="([\d.]+)"[^>]*>(.*?)</g)].map(([, y, text]) => [+y, text]);
  const frames = [...svg.matchAll(/<rect [^>]* y="([\d.]+)"[^>]* height="([\d.]+)"[^>]*fill="none"/g)];
  const edges = frames.flatMap(([, y, height]) => [+y, +y + +height]).map((y) => [y, "—"]);
  return [...texts, ...edges].sort(([a], [b]) => a - b).map(([, text]) => text);
}

test.each([
  [
    ["A->>B: pay", "alt ok", "Note over B: charged", "B->>A: receipt", "else declined", "Note over B: free", "end"],
    ["pay", "—", "alt [ok]", "charged", "receipt", "else [declined]", "free", "—"],
  ],
  [
    ["Note over A,B: first", "loop", "opt new", "A->>A: poll", "end", "Note left of B: in", "end", "Note over B: out"],
    ["first", "—", "loop", "—", "opt [new]", "poll", "—", "in", "—", "out"],
  ],
  [["rect rgb(200,200,255)", "A->>B: a *b* <img>", "end"], ["a *b* &lt;img&gt;"]],
])("a sequence keeps each step in its own block: %j", (statements, rows) => {
  expect(rowsOf(statements)).toEqual(["A", "B", ...rows]);
});

test("an actor's name stands above the first message", () => {
  const { svg } = drawDiagram("sequenceDiagram\n actor U as User\n U->>A: hi");
  const yOf = (text) => Number(new RegExp(`y="([\\d.]+)"[^>]*>${text}<`).exec(svg)[1]);
  expect(yOf("hi") - yOf("User")).toBeGreaterThan(20);
});

test.each([
  ["sequenceDiagram\n A->>B: a", ["end filled"]],
  ["sequenceDiagram\n A--xB: a", ["end cross"]],
  ["sequenceDiagram\n A-)B: a", ["end open"]],
  ["sequenceDiagram\n A->B: a", []],
  ["sequenceDiagram\n A<<->>B: a", ["start filled", "end filled"]],
  ["classDiagram\n A -- B\n A -- C : knows", []],
  ["classDiagram\n A -- B\n A --> B", ["end cls-arrow"]],
])("the lines of %j end as they are written", (source, ends) => {
  const markers = drawDiagram(source).svg.matchAll(/marker-(start|end)="url\(#\w+-([\w-]+)/g);
  expect([...markers].map(([, side, name]) => `${side} ${name}`)).toEqual(ends);
});

test.each([
  ["graph LR\n A <--> B", /arrowhead-start"[^>]*orient="auto"/],
  ["classDiagram\n Car *-- Engine", /composition"[^>]*refX="12"/],
  ["classDiagram\n Pond o-- Duck", /aggregation"[^>]*refX="12"/],
])("the marker of %j lies outside its box", (source, marker) => {
  expect(drawDiagram(source).svg).toMatch(marker);
});

test.each([
  ["graph TD\n a <--> b\n a --> c", 2],
  ["graph TD\n a --> c & d\n b --> c & d", 4],
  ["stateDiagram-v2\n a --> c\n a --> d\n b --> c\n b --> d", 4],
  ["graph TD\n a --> b & c", 1],
])("arrows share a trunk only where that adds no meaning: %j", (source, trunks) => {
  const starts = [...drawDiagram(source).svg.matchAll(/<polyline points="(\S+)/g)].map(([, start]) => start);
  expect(new Set(starts).size).toBe(trunks);
  expect(labelsOf(source).join("")).toMatch(/^[a-d]+$/);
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
