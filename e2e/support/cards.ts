import { existsSync } from "node:fs";
import { join } from "node:path";
import { PopaskPage } from "popask/playwright";
import { renderMarkdown } from "../../server/markdown/render.ts";
import { answerTextOf, kindOf, markdownOf, moveDraft, parseSpec, titleOf } from "../../server/protocol/kinds/index.ts";
import { completeQuestions } from "../../server/protocol/kinds/questions.ts";
import { saveEdits } from "../../server/requests/merge-drafts.ts";
import { test as base, expect } from "./fixtures.ts";

/**
 * Tests a card in a real browser with a fake `CardHost`: no hub, agent or window. The real kind checks each answer.
 *
 *     await card.show(choice(["Yes", "No"]));
 *     await card.keys("1", "Enter");
 *     expect(await card.result()).toMatchObject({ selection: "Yes" });
 */

export { expect };

/** Every request to this address is answered by the test. */
const ORIGIN = "https://card.test";
const AGENT = { id: "a1", process: "p1", pid: 1, name: "Agent", project: "shop", role: "mcp" };

export const labelled = (labels) => labels.map((label) => (typeof label === "string" ? { label } : label));
export const choice = (options, more = {}) => ({
  kind: "choice",
  multiple: false,
  options: labelled(options),
  ...more,
});
export const form = (...questions) => ({ kind: "form", questions: completeQuestions(questions, new Date()) });
export const approval = (body, more = {}) => ({
  kind: "approval",
  title: "Run?",
  preview: { format: "text", body },
  ...more,
});

/** What a hub would remember. The page calls these methods by name. */
class FakeRequests {
  records = [];
  uploadsHeld = Promise.resolve();

  find(id) {
    return this.records.find(({ request }) => request.id === id) ?? this.records.at(-1);
  }

  add(spec, more) {
    const request = { id: `r${this.records.length}`, spec: parseSpec(spec) };
    this.records.push({ request, thread: [], earlier: [], ...more });
  }

  async card(id) {
    const record = this.find(id);
    const { request, outcome, thread, draft, earlier } = record;
    const { spec } = request;
    const summary = {
      ...{ id: request.id, kind: spec.kind, title: titleOf(spec), agent: AGENT, expiresAt: Date.now() + 3_600_000 },
      ...{
        status: outcome?.status ?? "pending",
        replacedBy: outcome?.replacedBy,
        awaited: true,
        agentPresent: true,
        canExplain: true,
      },
    };
    const options = { lines: true, unfolded: kindOf(spec).authorises };
    const htmlOf = (asked) => markdownOf(asked).map((text) => [text, renderMarkdown(text, options)]);
    const content = {
      spec,
      html: htmlOf(spec),
      earlier: earlier.map((round) => ({ ...round, html: htmlOf(round.spec) })),
    };
    return { summary, content, draft, thread, threadHtml: [], outcome, answerText: answerTextOf(record) };
  }

  answer({ id, answer, comments, files }) {
    const record = this.find(id);
    if (record.outcome) return false;
    const { spec } = record.request;
    const decision = kindOf(spec).decide(spec, answer, { now: Date.now(), hasAttachments: files.length > 0 });
    const attachments = record.draft?.files.filter((file) => files.includes(file.id));
    record.outcome = { ...decision, at: Date.now(), comments: comments || undefined, attachments };
    return true;
  }

  explain({ id, submission, index, question, comment }) {
    this.find(id).thread.push({ id: submission, about: { index, question }, comment });
  }

  saveEdits(id, edits) {
    const find = (id) => (id ? this.find(id) : undefined);
    const store = { readDraft: (id) => find(id).draft, saveDraft: (id, draft) => Object.assign(find(id), { draft }) };
    return saveEdits({ requests: { get: find, find }, store, saved() {} }, { id, edits }, "browser");
  }

  async upload(name) {
    await this.uploadsHeld;
    return { id: name, name, path: `/files/${name}`, size: 1, images: [] };
  }
}

class CardPage extends PopaskPage {
  requests = new FakeRequests();
  line = this.page.locator(".send-line");
  hints = this.page.locator(".hints");
  unsent = this.page.getByRole("region", { name: "Not sent" });

  /** Opens a request and waits until it takes answers. `more` may hold a stored `draft` and `earlier` rounds. */
  async show(spec, more = {}) {
    this.requests.add(spec, more);
    await this.page.goto(ORIGIN);
    await this.ready();
  }

  async ready() {
    await expect(this.card.locator(".primary")).toBeEnabled();
  }

  async reload() {
    await this.page.reload();
    await this.card.waitFor();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Stops the time a second on, so that keys follow each other at once however slow the machine is. */
  stopClock() {
    return this.page.evaluate(() => {
      const now = performance.now() + 1000;
      performance.now = () => now;
    });
  }

  type(text) {
    return this.page.keyboard.type(text);
  }

  /** Ends the request as its agent or the clock would. */
  async end(outcome) {
    this.requests.find().outcome = { at: Date.now(), ...outcome };
    await this.page.evaluate(() => window.redraw());
  }

  async replace(spec) {
    const earlier = this.requests.find();
    this.requests.add(spec);
    const next = this.requests.find();
    next.draft = earlier.draft && moveDraft(earlier.draft, earlier.request.spec, next.request.spec);
    earlier.outcome = { status: "withdrawn", at: Date.now(), replacedBy: next.request.id };
    await this.page.evaluate(() => window.redraw());
  }

  /** Waits for the person's decision, and gives the kind's fields of the result. */
  async result() {
    const record = this.requests.find();
    await expect.poll(() => record.outcome, { intervals: [20] }).toBeDefined();
    const { status, comments } = record.outcome;
    return { status, comments, ...kindOf(record.request.spec).fields(record.request, record.outcome) };
  }

  async expectNothingSent() {
    // The page's calls arrive in order, so any earlier one is in by the time this returns.
    const { outcome, thread } = await this.page.evaluate(() => window.fakeRequests("card"));
    expect({ outcome, thread }).toEqual({ thread: [] });
  }
}

export const test = base.extend({
  card: async ({ page }, use) => {
    const card = new CardPage(page);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    await page.exposeFunction("fakeRequests", (method, ...args) => card.requests[method](...args));
    await page.route(`${ORIGIN}/**`, (route) => {
      const path = join(process.env.CARD_PAGE, new URL(route.request().url()).pathname.replace(/^\/$/, "index.html"));
      return route.fulfill(existsSync(path) ? { path } : { status: 404 });
    });
    await use(card);
    expect(faults).toEqual([]);
  },
});
