import fc from "fast-check";
import { accessibilityFaults } from "./support/accessibility.ts";
import { expect, test } from "./support/fixtures.ts";
import { press, ready } from "./support/page.ts";

test.use({ sharesHub: true });

const repeated = (count, line) => Array.from({ length: count }, () => line).join("\n");

const approval = (agent, body, format = "markdown") =>
  agent.call("request_approval", { title: "Plan", preview: { format, body } });

/** Selects from the `nth` drawn `word` to the end of the `lastNth` drawn `last`, and notes it. */
async function noteOn(ui, word, nth = 0, last = word, lastNth = nth) {
  const select = (root, ends) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode())
      if (!walker.currentNode.parentElement.closest(".note-card, nav, [hidden]")) nodes.push(walker.currentNode);
    const [start, end] = ends.map(([text, count]) =>
      nodes.flatMap((node) => [...node.data.matchAll(text)].map(({ index }) => ({ node, index }))).at(count),
    );
    start.node.parentElement.scrollIntoView({ block: "center" });
    getSelection().setBaseAndExtent(start.node, start.index, end.node, end.index + ends[1][0].length);
  };
  await ui.card.locator(".noted-text").evaluate(select, [
    [word, nth],
    [last, lastNth],
  ]);
  await ui.click("Note on selection");
  await ui.textbox("Note").fill(`${word} ${nth}`);
  await ui.click("Save note");
}

async function sentNotes(ui, result) {
  await ui.approve();
  return (await result).annotations;
}

/** Each `§` is the word `api` where it is drawn. Where that is spelled out, it is not drawn. */
const BLOCKS = [
  "```api\n§[type](§);\n\n§\n```",
  "```\n1. §\n2. §\n```",
  "```txt §.txt\n§\n```",
  "Edit [the file](src/§.ts)\nthen [this](https://example.com/api)\n§ **§**",
  "> [!NOTE]\n> Note §.\n>\n> § &copy; &lt;\n> §",
  "| § | b |\n|---|---|\n| --§ | x<br>§ |\n| - | § |",
  "- run it\n  `a\n  §` too\n  with --§\n  - §\n\n  ```api\n  §\n  ```",
  "> | a |\n> |---|\n> | § |\n>\n> 1. §",
  "![a](https://example.com/api.png)\n§ \\* ![b](gone.png)\n§",
  "§\n===",
];

test("a note on a repeated word has that word's line, whatever is around it", async ({ agent, ui }) => {
  test.slow();
  const order = fc.shuffledSubarray(BLOCKS, { minLength: BLOCKS.length });
  const [blocks] = fc.sample(order, { numRuns: 1, seed: Number(process.env.FUZZ_SEED ?? 1) });
  const marked = blocks.join("\n\n");
  const lines = marked.split("\n").flatMap((line, index) => [...line.matchAll(/§/g)].map(() => index + 1));
  const result = approval(agent, marked.replaceAll("§", "api"));
  await ready(ui, "Approve");
  const formatted = ui.button("Show formatted");
  if (await formatted.isVisible()) await formatted.click();
  for (const nth of lines.keys()) await noteOn(ui, "api", nth);
  const notes = await sentNotes(ui, result);
  expect(notes.map(({ line, end_line }) => [line, end_line])).toEqual(lines.map((line) => [line, line]));
});

test("a block that is drawn in pieces gives exact lines, and its note is beside them", async ({ agent, ui }) => {
  const code = `\`\`\`\n${repeated(300, `${"long ".repeat(30)}word`)}\n\`\`\``;
  const result = approval(agent, `${code}\n\n| a | b |\n|-|-|\n${repeated(1500, "| cell | - |")}\n\nThe end`);
  await expect(ui.card.locator("p[tabindex]", { hasText: "The end" })).toBeAttached();
  await noteOn(ui, "word", 250);
  await noteOn(ui, "cell", 600);
  await expect(ui.card.locator(".piece", { hasText: "cell 600" })).not.toContainText("The end");
  expect(await sentNotes(ui, result)).toMatchObject([
    { line: 252, end_line: 252 },
    { line: 906, end_line: 906 },
  ]);
});

test("the repeat that was selected is the one highlighted, also after a reload", async ({ agent, ui, page }) => {
  approval(agent, "Use the cache.\nDrop the cache, keep the cache too.");
  await ready(ui, "Approve");
  await noteOn(ui, "cache", 2);
  await page.reload();
  const highlighted = () =>
    [...(CSS.highlights.get("noted") ?? [])].map((range) => range.startContainer.data.slice(range.startOffset));
  await expect.poll(() => page.evaluate(highlighted)).toEqual(["cache too."]);
});

test("a quote holds the text, and nothing of how it is laid out", async ({ agent, ui }) => {
  const diff = "--- a/a.ts\n+++ b/a.ts\n@@ -1 +1 @@\n-old\n+fresh";
  const rest = "| k | v |\n|-|-|\n| zed | yes |\n| why | nope |\n\n- one\n  - two\n- three";
  const result = approval(agent, `before\n\n\`\`\`diff\n${diff}\n\`\`\`\n\nafter\n\n${rest}`);
  await ready(ui, "Approve");
  await expect(ui.card.locator(".diff-line.added")).toBeVisible();
  await noteOn(ui, "before", 0, "after");
  await noteOn(ui, "fresh", 0, "after");
  await noteOn(ui, "zed", 0, "nope");
  await noteOn(ui, "one", 0, "three");
  expect(await sentNotes(ui, result)).toMatchObject([
    { line: 1, end_line: 11, quote: `before\n${diff}\nafter` },
    { line: 8, end_line: 11, quote: "+fresh\nafter" },
    { line: 15, end_line: 16, quote: "zed | yes\nwhy | nope" },
    { line: 18, end_line: 20, quote: "one\ntwo\nthree" },
  ]);
});

test("arrows pass over what is folded, and a note in it is on show after a reload", async ({ agent, ui, page }) => {
  const summary = "Top\n\n<details>\n<summary>More</summary>\n\nInner words\n\n</details>\n\nLast words";
  agent.raw("interactive_feedback", { summary });
  await ui.card.locator("summary[data-line]").focus();
  await press(ui, "ArrowDown");
  await expect(ui.card.getByText("Last words")).toBeFocused();
  await press(ui, "ArrowUp", "Enter");
  await ui.note("Inner", "Which?");
  await page.reload();
  await expect(ui.card.getByText("Which?")).toBeVisible();
});

test("a table that scrolls sideways can be reached by keyboard", async ({ agent, ui, page }) => {
  await page.setViewportSize({ width: 360, height: 800 });
  approval(agent, `Intro\n\n|${" Consistency |".repeat(8)}\n|${"-|".repeat(8)}\n|${" eventual |".repeat(8)}`);
  await ready(ui, "Approve");
  await expect(ui.card.locator(".table")).toHaveCSS("overflow-x", "auto");
  expect(await accessibilityFaults(page, { runOnly: ["scrollable-region-focusable"] })).toEqual([]);
});
