import fc from "fast-check";
import { textOf } from "../scripts/lib/agent.ts";
import { quoted } from "../web/card/format.ts";
import { expect, test } from "./support/fixtures.ts";

test.use({ sharesHub: true });

/**
 * Plays seeded random keys, clicks, pastes, reloads and arriving cards at each kind of card. A result must equal what
 * the line beside the button said just before, and every typed word must be sent or kept on the settled card.
 */

const SEED = Number(process.env.SEED ?? 12);
const STEPS = Number(process.env.STEPS ?? 60);

const options = [{ label: "Postgres", recommended: true }, { label: "MySQL" }, { label: "SQLite" }];
const manyOptions = Array.from({ length: 12 }, (_, n) => ({ label: `Region ${n + 1}` }));
const questions = [
  { question: "Branch?", required: false },
  { question: "Database?", options, assumption: "Postgres" },
  { question: "Old table?", type: "yes_no", options: [{ label: "Delete it" }, { label: "Keep it" }], required: false },
];

const dependent = [
  { id: "db", question: "Database?", options, initial: "MySQL" },
  { question: "Host?", required: false, initial: "db", when: { db: ["Postgres", "MySQL"] } },
  {
    question: "Driver?",
    required: false,
    options: [
      { label: "pg", when: { db: "Postgres" } },
      { label: "mysql2", when: { db: "MySQL" } },
    ],
  },
];

const KINDS = {
  "a choice": ["ask_user", { options, allow_other: true }],
  "a long list of ticks": ["ask_user_multiple", { options: manyOptions, allow_other: true, max_selections: 4 }],
  "a form": ["request_user_input", { questions, final_reply: "That is all." }],
  "an approval": ["request_approval", { preview: { format: "text", body: "rm -rf build" }, editable: true }],
  "a review": [
    "request_approval",
    { preview: { format: "diff", body: "--- a/f\n+++ b/f\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n" } },
  ],
  feedback: ["interactive_feedback", { summary: "Mended the margin." }],
  "notes on a summary": ["interactive_feedback", { summary: "- One\n- Two\n\n```diff\n-b\n+c\n```" }],
  "a form with dependent questions": ["request_user_input", { questions: dependent }],
};

const KEYS =
  "ArrowDown ArrowUp Enter Enter Control+Enter Control+Enter Space Tab Shift+Tab Escape PageDown 1 2 4 Alt+r Alt+e /";
const step = fc.oneof(
  { weight: 10, arbitrary: fc.record({ key: fc.constantFrom(...KEYS.split(" ")) }) },
  { weight: 4, arbitrary: fc.record({ type: fc.constantFrom("", "Re", "e", "2 ", "No, ") }) },
  { weight: 5, arbitrary: fc.record({ click: fc.nat(1000) }) },
  { weight: 1, arbitrary: fc.record({ paste: fc.constantFrom("text", "file") }) },
  { weight: 1, arbitrary: fc.constantFrom({ reload: true }, { arrive: true }) },
);

const CLICKABLE = ".option input, textarea, .explain:enabled, .dock .button:enabled, button.gutter, .note-card button";

/** The agent is yet to answer an Explain. Steps wait for that, so that a seed always plays on the same cards. */
const EXPLAINING = "main[data-status=withdrawn], main[data-status=pending]:not([data-sending]) .explain:disabled";

/** Runs in the page. Puts the caret last, so that no step types into the middle of an earlier word. */
function look() {
  const card = document.querySelector("main");
  const start = card.querySelector("[data-start]") ?? card.querySelector(".scroll[tabindex], input, textarea");
  if (!card.contains(document.activeElement)) start?.focus();
  const field = document.activeElement;
  if (field.matches("textarea, [type=text], [type=search]"))
    field.selectionStart = field.selectionEnd = field.value.length;
  const line = card.querySelector(".send-line");
  return {
    line: line?.firstChild.textContent,
    caution: line?.querySelector(".caution")?.textContent ?? "",
    sent: !["pending", "withdrawn"].includes(card.dataset.status) || /Sending…|Other agent in/.test(card.textContent),
    boxes: [...card.querySelectorAll("textarea, [type=text]")].map(({ value }) => value).join("\n"),
    filter: card.querySelector("[type=search]")?.value ?? "",
  };
}

/** Plays the agent until the request is settled. It answers every second Explain of a choice by asking again. */
async function converse(agent, tool, args) {
  const heard = [];
  let reply = await agent.raw(tool, args);
  while (reply.structuredContent?.status === "pending") {
    const { id, explainMessage } = reply.structuredContent;
    const again = heard.push(explainMessage) % 2 === 1 && tool === "ask_user";
    const more = { ...args, options: [{ label: `Extra ${heard.length}` }, ...options] };
    reply = await (again ? agent.raw(tool, more) : agent.raw("await_decision", { id, explanation: "It is fine." }));
  }
  return { result: reply.structuredContent, text: textOf(reply), heard };
}

const noteCount = (line) => Number(/(\d+) notes?\b/.exec(line)?.[1] ?? 0);

/** The line that would have described this result. */
function expectLineToMatch({ line, caution }, { result, text }) {
  const quotes = line.match(/“.*?”/g) ?? [];
  if (!result) {
    const button = text.includes("skipped") ? "Skip" : text.includes("ended the exchange") ? "Done" : "Submit";
    expect(line).toMatch(new RegExp(`^${button} sends`));
    for (const word of line.match(/zq\d+x/g) ?? []) expect(text).toContain(word);
    expect(noteCount(line)).toBe(text.match(/^Note \d+, on/gm)?.length ?? 0);
    expect(/\d file/.test(line)).toBe(text.includes("Attached files"));
    return;
  }
  const buttons = {
    answered: "(Submit|Confirm|Confirm the rest)",
    skipped: result.note?.includes("is their answer") ? "Send without picking" : "Skip",
    approved: "Approve",
    rejected: result.changes_requested ? "Request changes" : "Reject",
  };
  expect(line).toMatch(new RegExp(`^${buttons[result.status]} sends`));
  expect(line.includes("your comment")).toBe(result.comments !== undefined);
  expect(Number(/(\d+) files?\.$/.exec(line)?.[1] ?? 0)).toBe(result.attachments?.length ?? 0);
  expect(noteCount(line)).toBe(result.annotations?.length ?? 0);
  expect(line.includes("edited text")).toBe(result.edited_by_human === true);
  const picks = [result.selection ?? result.selections ?? []].flat().map((label) => quoted(label));
  const answers = (result.answers ?? []).flatMap(({ label, value, confirmed, assumption }) => {
    const said = confirmed ? assumption : (label ?? value);
    return said === undefined ? [] : [said];
  });
  const start = (quote) => quote.slice(0, 30);
  expect(quotes.map(start)).toEqual([...picks, ...answers.map((said) => quoted(said))].map(start));
  if (result.status === "answered" && result.answers?.some(({ skipped, assumption }) => skipped && assumption))
    expect(caution).toContain("skipped, not confirmed");
}

for (const [index, [name, [tool, args]]] of Object.entries(KINDS).entries()) {
  test(`careless use of ${name} sends what the line said, and loses no word`, async ({
    startAgent,
    ui,
    page,
    context,
  }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    page.on("filechooser", () => {});
    const [agent, other] = await Promise.all([startAgent(), startAgent({ name: "Other agent" })]);
    const steps = fc.sample(step, { seed: SEED + index, numRuns: STEPS });
    const ready = () => expect(ui.card.locator(".primary")).toBeEnabled();

    while (steps.length > 0) {
      const title = `Round with ${steps.length} steps left`;
      const conversation = converse(agent, tool, tool === "interactive_feedback" ? args : { ...args, title });
      await expect(page.locator("main[data-status=pending]", { hasNotText: "Other agent in" })).toBeVisible();
      await ui.waitForQuestion(tool === "interactive_feedback" ? undefined : title);
      await ready();
      const [words, arrivals, played] = [[], [], []];
      let [before, after] = [undefined, await page.evaluate(look)];
      let address = page.url();

      while (!after.sent) {
        const next = steps.shift() ?? { finish: true };
        const word = `zq${steps.length}x`;
        const typing = next.type !== undefined || next.paste === "text";
        played.push(next);
        [before, address] = [after, page.url()];
        if (next.key) await page.keyboard.press(next.key);
        else if (next.type !== undefined) await page.keyboard.type(next.type + word);
        else if (next.paste === "text") {
          await page.evaluate((text) => navigator.clipboard.writeText(text), `${word}\n`);
          await page.keyboard.press("Control+v");
        } else if (next.paste) {
          await page.getByLabel("Attach files").setInputFiles({ name: word, mimeType: "", buffer: Buffer.from(word) });
        } else if (next.reload) {
          await page.reload();
          await ready();
        } else if (next.arrive) {
          await ui.card.locator("h1").click();
          arrivals.push(await other.call("request_user_input", { questions: [{ question: word, assumption: "a" }] }));
        } else {
          const controls = ui.card.locator(CLICKABLE).filter({ visible: true });
          const control = next.finish
            ? ui.card.locator("[data-action]").first()
            : controls.nth(next.click % (await controls.count()));
          await control.hover();
          before = await page.evaluate(look);
          await page.mouse.down();
          await page.mouse.up();
        }
        await expect(page.locator(EXPLAINING)).toHaveCount(0);
        after = await page.evaluate(look);
        if (typing) expect(after.boxes + after.filter, JSON.stringify(played)).toContain(word);
        if (typing && after.boxes.includes(word)) words.push(word);
      }

      const outcome = await conversation;
      await test.step(`${before.line} after ${JSON.stringify(played)}`, async () => {
        expectLineToMatch(before, outcome);
        for (const { id } of arrivals) await other.call("report_result", { id, status: "withdrawn" });
        const unsent = words.filter((word) => !(outcome.text + outcome.heard).includes(word));
        if (unsent.length === 0) return;
        expect(before.caution).toContain("left out");
        await page.goto(address);
        for (const word of unsent) await expect(page.getByRole("region", { name: "Not sent" })).toContainText(word);
      });
    }
  });
}
