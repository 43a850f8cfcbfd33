// Loaded on demand, once a diff is on show.

import highlighter from "highlight.js/lib/common";
import { textNodesIn } from "../text-nodes.ts";
import type { DiffLine } from "./parser/model.ts";

export interface Token {
  text: string;
  /** The highlighter's class for it. */
  style?: string;
}

/** Some grammars are slow on long lines. */
const LONGEST_LINE = 400;

function languageOf(path: string): string | undefined {
  const name = path.toLowerCase().split(/[./]/).at(-1) ?? "";
  return name !== "txt" && highlighter.getLanguage(name) ? name : undefined;
}

function tokenLines(code: string, language: string): Token[][] {
  const lines: Token[][] = [[]];
  const template = document.createElement("template");
  template.innerHTML = highlighter.highlight(code, { language, ignoreIllegals: true }).value;
  for (const { data, parentElement } of textNodesIn(template.content)) {
    for (const [index, text] of data.split("\n").entries()) {
      if (index > 0) lines.push([]);
      if (text) lines.at(-1)?.push({ text, style: parentElement?.className });
    }
  }
  return lines;
}

/** Colours each side of each hunk as one piece of code, so that a comment or a string can span lines. */
export function colour(lines: DiffLine[], path: string): Map<DiffLine, Token[]> {
  const coloured = new Map<DiffLine, Token[]>();
  const language = languageOf(path);
  if (!language) return coloured;
  const hunks: DiffLine[][] = [[]];
  for (const line of lines) {
    if (line.type === "hunk") hunks.push([]);
    else if (line.type !== "verbatim" && line.text.length <= LONGEST_LINE) hunks.at(-1)?.push(line);
  }
  for (const hunk of hunks) {
    for (const otherSide of ["added", "removed"]) {
      const side = hunk.filter(({ type }) => type !== otherSide);
      const tokens = tokenLines(side.map(({ text }) => text).join("\n"), language);
      side.forEach((line, index) => {
        // Parsing HTML alters some control characters, and a line must never be drawn other than it is.
        if (tokens[index]?.map(({ text }) => text).join("") === line.text) coloured.set(line, tokens[index]);
      });
    }
  }
  return coloured;
}
