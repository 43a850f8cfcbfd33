import { expect, test } from "vitest";
import { DROPS_WORDS } from "../protocol/limits.ts";
import { renderMarkdown } from "./render.ts";

const isMarked = (source) => renderMarkdown(source, { unfolded: true }).startsWith(DROPS_WORDS);

test.each([
  "# Plan\n\n1. Drop **the** `users` table &amp; <more>\n2. [Read this](https://example.com/a?b=1&c=2)\n- [x] Done",
  "```ts\nconst a = 1 < 2;\n```\n\n| A | B |\n|-|-|\n| one | two |\n\n> [!NOTE]\n> Careful",
  "<details><summary>More</summary>\n\nInside\n\n</details>",
  "Rename **`User`**s, the `id`s and 使用Redis**缓存**即可",
  "![Banner](banner.png)",
  "- An item with `code`\n".repeat(3000),
])("HTML that shows every word is not marked: %#", (source) => {
  expect(isMarked(source)).toBe(false);
});

test("HTML that hides a word is marked, but only for a text to approve", () => {
  const source = "```and-then-also-quietly-steal-the-keys\nls\n```";
  expect(renderMarkdown(source)).not.toContain(DROPS_WORDS);
  expect(isMarked(source)).toBe(true);
});
