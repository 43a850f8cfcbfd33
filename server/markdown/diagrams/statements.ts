// The drawing library skips a line that it does not understand. So each line must be of a form that it is known to
// read, and what the form captures must then be seen in the drawing.

import { classSpeller } from "./classes.ts";
import { protectStars, type Rewritten } from "./labels.ts";

const STATE = String.raw`(?:\[\*\]|[\p{L}\p{N}_-]+)`;
const CARDINALITY = String.raw`(?:"([^"]*)"\s+)?`;
const RELATION = String.raw`(?:<\|--|<\|\.\.|[*o]--|--[>*o]|--\|>|\.\.\|?>|<--|<\.\.|--)`;
const LABEL_OF_LINE = /((?:--|\.\.)[^:]*:)(.+)$/;
const STYLE_NAME = /:::[\w-]+/g;

const FORMS: Record<string, RegExp[]> = {
  stateDiagram: [
    new RegExp(String.raw`^${STATE}\s*-->\s*${STATE}(?:\s*:(.+))?$`, "u"),
    /^state\s+(?:"([^"]+)"\s+as\s+\S+(?:\s*\{)?|(\S+)\s*\{)$/,
    new RegExp(String.raw`^${STATE}\s*:(.+)$`, "u"),
    /^(?:\}$|direction\s|classDef\s|class\s|style\s)/,
  ],
  classDiagram: [
    /^(?:\}$|direction\s|classDef\s|style\s)/,
    /^class\s+(\S+)\s*(?:\{|\{\s*<<(\w+)>>\s*\})?$/,
    new RegExp(String.raw`^(\S+)\s+${CARDINALITY}${RELATION}\s+${CARDINALITY}([^\s:]+)(?:\s*:(.+))?$`),
    /^(?!.*(?:--|\.\.))(.+)$/,
  ],
  erDiagram: [
    /^(?:\}$|direction\s)/,
    /^(\S+)\s*\{$/,
    /^(\S+)\s+(?:\|\||\|o|\}o|\}\|)(?:--|\.\.)(?:\|\||o\||o\{|\|\{)\s+(\S+)\s*:(.+)$/,
    /^(?!.*(?:--|\.\.))([^"]+)(?:"[^"]*")?$/,
  ],
};

const NOTE = /^(?:note\s+(?:left of|right of|over|for)\s+([^\s:][^:"]*?)\s*[:"]|note\s+"|title:?\s)\s*(.*?)"?$/i;
const LONG_NOTE = /^\s*(note\s+(?:left|right) of\s+\S+?)\s*\n([\s\S]*?)\n\s*end note\s*$/gim;
const COLUMN_COMMENT = /^\S+\s+(\S+)[^":]*"([^"]+)"$/;

/** The library knows "zero or more" only as `o{`, and takes `PK, FK` for no key at all. */
function respellEntities(line: string): string {
  return line.replace(/(?<=\s)\}o(?=--|\.\.)/, "{o").replace(/\b([PFU]K)\s*,\s*/g, "$1 ");
}

function spellerFor(type: string, statements: string[]): (line: string) => string {
  if (type === "classDiagram") return classSpeller(statements);
  return type === "erDiagram" ? respellEntities : (line) => line;
}

/** One to a line. A semicolon at the end is dropped, unless it ends an entity. */
export function statementsOf(source: string): string[] {
  return source.split("\n").flatMap((line) => line.trim().replace(/(?<![&#]\w+);$/, "") || []);
}

/** Throws at whatever the library would skip. */
export function rewriteStatements(source: string): Rewritten {
  const joined = source.replace(LONG_NOTE, (_note, start, text) => `${start}: ${text.replace(/\s+/g, " ")}`);
  const [header = "", ...rest] = statementsOf(joined.replace(STYLE_NAME, ""));
  const type = header.replace("-v2", "");
  const forms = Object.hasOwn(FORMS, type) ? FORMS[type] : undefined;
  if (!forms) throw new Error("No such type of diagram.");

  const respell = spellerFor(type, rest);
  const lines = [header];
  const labels: string[] = [];
  const notes: string[] = [];
  for (const line of rest) {
    const [isNote, about, note = ""] = NOTE.exec(line) ?? [];
    if (isNote) {
      notes.push(about ? `${about}: ${note}` : note);
      continue;
    }
    const match = forms.map((form) => form.exec(line)).find(Boolean);
    if (!match) throw new Error("No such statement.");
    labels.push(...match.slice(1).filter(Boolean));
    const [, column, comment] = (type === "erDiagram" && COLUMN_COMMENT.exec(line)) || [];
    if (comment) notes.push(`${column}: ${comment}`);
    lines.push(respell(line).replace(LABEL_OF_LINE, (_label, start, label) => start + protectStars(label)));
  }
  return { source: lines.join("\n"), labels, notes };
}
