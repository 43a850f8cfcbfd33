import fc from "fast-check";
import { expect, test } from "vitest";
import { PIECE_BREAK } from "../protocol/limits.ts";
import { renderMarkdown } from "./render.ts";

/** `W` stands for a word that must show. Link targets and fence languages are spelt out, since they need not. */
const FRAGMENTS = [
  ...["W", "W", " W ", " W ", "W缓存", "فایل W", " ", "   ", "\t", "\n", "\n", "\n", "\n\n", "\r\n", "\n  ", "\n    "],
  ...[
    "*",
    "**",
    "_",
    "__",
    "~~",
    "`",
    "``",
    "\\",
    "$",
    "$$",
    "\n$$\n",
    "\\(",
    "\\)",
    "\n\\[\n",
    "\n\\]\n",
    "&amp;",
    "<W>",
  ],
  ...["\n# ", "\n- ", "\n1. ", "\n> ", "- ", "> ", "\n---\n", "\n===\n", "- [x] ", "\n> [!NOTE] ", "- ".repeat(15)],
  ...[
    "\n>= ",
    "\n+ ",
    "\n* * * * * ",
    "(*)",
    "\n------\n",
    "\\[ ",
    " \\]",
    "\n\\begin{a}",
    "\\end{a}\n",
    "\n<summary>\n",
  ],
  ...["|", " | ", "\n|-|-|\n", "\n| W | W |\n|:-|-:|\n", "\n| W | `W | W` | W |", "<br>", "\\|"],
  ...["\n```\n", "\n```js W\n", "\n~~~\n", "\n├── ", "\n|-- ", "\n+--+", "│"],
  ...["[", "]", "![", "](https://a.example)", '](https://a.example "W")', "](a b.png)", "](javascript:x)", "](src/W)"],
  ...["\n[W]: https://a.example 'W'\n", "[^W]", " https://a.example/W ", "<https://a.example/W>"],
  ...["<details>", "\n<details>\n", "</details>", "\n</details>\n", "<summary>", "</summary>", "<summary>W</summary>"],
];

const documents = (maxLength) =>
  fc.array(fc.constantFrom(...FRAGMENTS), { maxLength, size: "max" }).map((fragments) => fragments.join(""));

function withNumberedWords(template) {
  let count = 0;
  return template.replaceAll("W", () => `w${count++}z`);
}

function expectEveryWord(source, html) {
  const shown = new Set(html.replace(/<[^>]*>/g, "").match(/w\d+z/g));
  const withoutLanguages = source.replace(/(```|~~~)[ \t]*[\w+#-]+/g, "");
  expect((withoutLanguages.match(/w\d+z/g) ?? []).filter((word) => !shown.has(word))).toEqual([]);
}

const OUR_TAGS =
  /^(a|b|p|s|em|strong|span|code|pre|div|button|h[2-6]|[uo]l|li|blockquote|t(able|head|body|[rhd])|details|summary)$/;

function expectWellFormed(html) {
  const open = [];
  for (const [, slash, name] of html.matchAll(/<(\/?)(\w+)[^>]*>/g)) {
    if (name === "br" || name === "hr") continue;
    if (!OUR_TAGS.test(name) || (slash && open.pop() !== name)) throw new Error(`Unexpected <${slash}${name}>`);
    if (!slash) open.push(name);
  }
  expect(open).toEqual([]);
  expect(html).not.toMatch(/href="(?!https?:|mailto:)/i);
}

test("every word of any Markdown shows, in well-formed HTML of our own tags", () => {
  const property = fc.property(documents(30).map(withNumberedWords), (source) => {
    const html = renderMarkdown(source, { lines: true });
    expectEveryWord(source, html);
    expectWellFormed(html);
  });
  fc.assert(property, { numRuns: 3000 });
}, 600_000);

test("a long text comes in short pieces that each stand alone, and loses no word", () => {
  const long = documents(6).map((template) => withNumberedWords(`${template} W `.repeat(1500)));
  const property = fc.property(long, (source) => {
    const html = renderMarkdown(source);
    expectEveryWord(source, html);
    for (const piece of html.split(PIECE_BREAK)) {
      expectWellFormed(piece);
      expect(piece.length).toBeLessThan(100_000);
    }
  });
  fc.assert(property, { numRuns: 30 });
}, 600_000);
