import { readFileSync } from "node:fs";

/** A docs page's JavaScript snippets, by the heading above each. */
export function snippetsOf(page) {
  const sections = readFileSync(`docs/${page}`, "utf8").split(/^#+ /m);
  const entries = sections.map((text) => [text.split("\n")[0], /^```js\n(.*?)^```/ms.exec(text)?.[1]]);
  return Object.fromEntries(entries.filter(([, code]) => code));
}
