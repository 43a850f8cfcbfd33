import MarkdownIt from "markdown-it";
import { backslashes } from "./rules/backslashes.ts";
import { details } from "./rules/details.ts";
import { emphasis } from "./rules/emphasis.ts";
import { frontMatter } from "./rules/front-matter.ts";
import { isWebLink, links } from "./rules/links.ts";
import { signs } from "./rules/signs.ts";
import { tables } from "./rules/tables.ts";
import { verbatim } from "./rules/verbatim.ts";
import { withinTime } from "./time-limit.ts";

/** A megabyte of ordinary Markdown takes about a third of this. */
export const PARSE_TIME = 3000;

/** Markdown as agents mean it: no HTML, a newline is a line break, and no word is lost. */
export function createParser() {
  const parser = new MarkdownIt({ html: false, breaks: true, linkify: true });
  for (const addRules of [tables, signs, verbatim, backslashes, emphasis, links, details, frontMatter])
    addRules(parser);
  return parser;
}

/** The sources of the pictures in these texts that are not on the web. */
export function localImageSources(texts: string[]): string[] {
  const parser = createParser();
  const blocks = texts.flatMap((text) => withinTime(PARSE_TIME, () => parser.parse(text, {})) ?? []);
  const inline = blocks.flatMap((token) => token.children ?? []);
  const sources = inline.filter(({ type }) => type === "image").map((token) => String(token.attrGet("src")));
  return [...new Set(sources)].filter((source) => !isWebLink(source));
}
