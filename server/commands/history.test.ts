import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { markdownOf } from "./history.ts";
import { reminderOf } from "./hook-decisions.ts";

test("text stays text in the Markdown, and no control character is printed", () => {
  const answer = "# a\n1. b\n- <img src=x> [c](d) `e` *f*\n===\n\u001b[2J\u009b\u202e\rg";
  const markdown = markdownOf({ id: "r1", title: "src/__init__.py\n?", answer, at: 0 });
  const tags = new MarkdownIt({ html: true }).render(markdown).match(/(?<=<)\w+/g);
  expect([...new Set(tags)]).toEqual(["ul", "li", "strong", "br"]);
  expect(markdown.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Bidi_C}]/u);
});

test("the reminder after a compaction keeps the newest decisions, within 2 kB", () => {
  const decisions = Array.from({ length: 20 }, (_, n) => ({ title: `Q${n}`, answer: "決".repeat(900) }));
  const reminder = reminderOf(decisions);
  expect(reminder).toContain("Q0 → 決");
  expect(Buffer.byteLength(reminder)).toBeLessThan(2000);
});
