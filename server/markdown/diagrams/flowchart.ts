// The drawing library reads only the plainest way to write a flowchart, and silently leaves out the rest: it draws
// `A-->B` as one box. So a flowchart is read here, and written again in that way.

import { protect, type Rewritten } from "./labels.ts";

const ID = String.raw`[\p{L}\p{N}_]+(?:[-.][\p{L}\p{N}_]+)*`;
const SHAPES = ["((( )))", "([ ])", "(( ))", "[[ ]]", "[( )]", "[/ \\]", "[\\ /]", "[/ /]", "[\\ \\]"]
  .concat("{{ }}", "> ]", "[ ]", "( )", "{ }")
  .map((pair) => pair.split(" ") as [string, string]);
/** The library has no parallelogram. */
const DRAWN_AS_BOX = new Set(["[//]", "[\\\\]"]);

const NODE_ID = new RegExp(`^${ID}`, "u");
const NODE_CLASS = /^:::[\w-]+/;
const ARROW = /^(<)?(-{2,}>|-{3,}|-\.+->?|={2,}>|={3,})(?:\s*\|("[^"]*"|[^|]*)\|)?/;
/** `--x` and `--o` are ends that the library cannot draw, and not the start of a text. */
const ARROW_AROUND_TEXT = /^(<)?(?:--|-\.|==)(?!-?[xo][\s|])\s*("[^"]*"|.+?)\s*(-{2,}>|-{3,}|\.+->?|={2,}>|={3,})/;
const SUBGRAPH = new RegExp(String.raw`^subgraph\s+(?:(${ID})\s*\[(.+)\]|(.+))$`, "u");
const STYLED_NODES = /^(style|class)\s+(\S+)(\s.+)$/;
const KEPT = /^(end$|direction\s|classDef\s|linkStyle\s)/;
/** A statement ends at a semicolon or a line's end, outside quotes and brackets. */
const STATEMENT = /(?:"[^"]*"|\[[^\]"\n]*\]|\([^)"\n]*\)|\|[^|"\n]*\||[^;\n])+/g;

class Flowchart {
  readonly labels: string[] = [];
  private readonly ids = new Map<string, string>();
  private readonly shapes = new Map<string, string>();
  private readonly groups = new Set<string>();
  private rest = "";

  /** Gives the statement in parts, with `{ node }` for each node, since a later line may give that its label. */
  read(statement: string): (string | { node: string })[] {
    if (KEPT.test(statement)) return [statement];
    const [, keyword, names = "", style] = STYLED_NODES.exec(statement) ?? [];
    if (keyword) return [`${keyword} ${names.split(",").map((name) => this.idOf(name))}${style}`];
    const [isGroup, id, title, bare = ""] = SUBGRAPH.exec(statement) ?? [];
    if (isGroup) {
      this.groups.add(id ?? bare);
      return [`subgraph ${this.idOf(id ?? bare)} [${this.label(title ?? bare)}]`];
    }
    this.rest = statement;
    const parts = this.node();
    while (this.rest) parts.push(this.take(/^&/) ? " & " : this.arrow(), ...this.node());
    return parts;
  }

  write(node: string): string {
    if (this.groups.has(node)) return this.idOf(node);
    return `${this.idOf(node)}${this.shapes.get(node) ?? `[${this.label(node)}]`}`;
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    const match = pattern.exec(this.rest);
    if (match) this.rest = this.rest.slice(match[0].length).trimStart();
    return match;
  }

  private idOf(name: string): string {
    if (!this.ids.has(name)) this.ids.set(name, `n${this.ids.size}`);
    return this.ids.get(name) as string;
  }

  private label(written: string): string {
    const text = written.trim().replace(/^"`?(.*?)`?"$/s, "$1");
    this.labels.push(text);
    return protect(text) || " ";
  }

  private node(): (string | { node: string })[] {
    const [node] = this.take(NODE_ID) ?? [];
    if (!node) throw new Error("Expected a node.");
    for (const [open, close] of SHAPES) {
      if (!this.rest.startsWith(open)) continue;
      const quoteEnd = this.rest[open.length] === '"' ? this.rest.indexOf('"', open.length + 1) : open.length;
      const end = this.rest.indexOf(close, quoteEnd);
      if (end < 0 || (open !== "[" && open.startsWith("[") && this.rest.indexOf("]", quoteEnd) < end)) continue;
      const label = this.label(this.rest.slice(open.length, end));
      this.shapes.set(node, DRAWN_AS_BOX.has(open + close) ? `[${label}]` : `${open}${label}${close}`);
      this.rest = this.rest.slice(end + close.length).trimStart();
      break;
    }
    return [{ node }, this.take(NODE_CLASS)?.[0] ?? ""];
  }

  private arrow(): string {
    const plain = this.take(ARROW);
    const around = plain ? undefined : this.take(ARROW_AROUND_TEXT);
    const [back = "", line, text] = plain ? plain.slice(1) : [around?.[1], around?.[3], around?.[2]];
    if (!line) throw new Error("Expected an arrow.");
    const stroke = line.includes(".") ? "-.-" : line.slice(0, 2);
    const head = line.endsWith(">") ? ">" : stroke.slice(0, 3 - stroke.length);
    return ` ${back}${stroke}${head}${text ? `|${this.label(text)}|` : ""} `;
  }
}

/** Throws at whatever it does not understand. */
export function rewriteFlowchart(source: string): Rewritten {
  const [header = "", ...statements] = (source.match(STATEMENT) ?? []).map((each) => each.trim()).filter(Boolean);
  const chart = new Flowchart();
  const lines = statements
    .filter((statement) => !/^click\s/.test(statement))
    .map((statement) => chart.read(statement))
    .map((parts) => parts.map((part) => (typeof part === "string" ? part : chart.write(part.node))).join(""));
  return { source: [`graph ${header.split(/\s+/)[1] ?? "TD"}`, ...lines].join("\n"), labels: chart.labels, notes: [] };
}
