import { basename } from "node:path";
import type { Locator, Page } from "playwright-core";
import { readYesNo } from "../../protocol/form/yes-no.ts";
import { type Hands, instantHands } from "./hands.ts";
import { PacedHands } from "./paced-hands.ts";
import { explainingFailure } from "./page-errors.ts";
import { selectText } from "./select-text.ts";

/** A line of a diff, or with `end_line` a range, as an annotation names it. */
export interface DiffLines {
  file: string;
  line: number;
  end_line?: number;
  /** `old` for removed lines. */
  side?: "old" | "new";
}

/** A path, or a file's name and contents. */
export type AttachedFile = string | { name: string; mimeType: string; buffer: Buffer };

type Name = string | RegExp;

const quoted = (name: Name) => (typeof name === "string" ? JSON.stringify(name) : String(name));

/** The popask page, as a person uses it. Each action waits until its control is ready. */
export class PopaskPage {
  /** The request on show. */
  readonly card: Locator;
  private readonly openCard: Locator;
  private readonly hands: Hands;

  constructor(
    readonly page: Page,
    { pace = false }: { pace?: boolean | number } = {},
  ) {
    this.card = page.getByRole("main");
    this.openCard = page.locator("main[data-status=pending]:not([data-sending])");
    this.hands = Number(pace) > 0 ? new PacedHands(page, Number(pace)) : instantHands;
  }

  button(name: Name): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  textbox(name: Name): Locator {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  option(label: Name): Locator {
    return optionIn(this.card, label);
  }

  /** The options of one question in a form. */
  field(question: string): Locator {
    const named = { name: question, exact: true };
    return this.card.getByRole("radiogroup", named).or(this.card.getByRole("group", named));
  }

  /** A session's button in the list of agents, found by a part of its name, such as its project. */
  agent(name: Name): Locator {
    return this.page.getByRole("navigation", { name: "Agents", exact: true }).getByRole("button", { name });
  }

  /** From the list of agents, opens a session's request, its stopped card or its message box. */
  openAgent(name: Name): Promise<void> {
    return this.attempt(`open the agent ${quoted(name)}`, () => this.hands.click(this.agent(name)));
  }

  /** Waits for an open request, with this title if one is given, and returns its title. */
  waitForQuestion(title?: Name, options?: { timeout?: number }): Promise<string> {
    const heading = this.openCard.getByRole("heading", { level: 1, name: title, exact: true });
    return explainingFailure(this.page, `find ${title === undefined ? "an open request" : quoted(title)}`, async () => {
      await heading.waitFor(options);
      return heading.innerText();
    });
  }

  /** Picks options, or ticks any other checkbox of the card. */
  async choose(...labels: Name[]): Promise<void> {
    for (const label of labels)
      await this.attempt(`choose ${quoted(label)}`, () => this.hands.setChecked(this.option(label), true));
  }

  /** Gives a form's field this value: text, a number, a date, an option's label, a list of labels, or yes or no. */
  answer(question: string, value: string | number | boolean | readonly string[]): Promise<void> {
    return this.attempt(`answer ${quoted(question)} with ${JSON.stringify(value)}`, async () => {
      const group = this.field(question);
      const box = this.openCard.getByRole("textbox", { name: question, exact: true });
      await group.and(this.openCard.locator("*")).or(box).first().waitFor();
      if (await box.isVisible()) await this.hands.fill(box, String(value));
      else if (typeof value === "boolean") await this.pickYesOrNo(group, value);
      else await this.pickOnly(group, [value].flat().map(String));
    });
  }

  /** Picks Other and types an answer. In a form with several choices, name the question. */
  other(text: string, question?: string): Promise<void> {
    const scope = question === undefined ? this.card : this.field(question);
    const box = scope.getByRole("textbox", { name: "Your answer", exact: true });
    return this.attempt("type an answer under Other", () => this.hands.fill(box, text));
  }

  comment(text: string): Promise<void> {
    return this.fill("Comments", text);
  }

  /** Asks the agent to explain an option, with a question if one is given. */
  async explain(label: string, question?: string): Promise<void> {
    if (question !== undefined) await this.comment(question);
    await this.click(`Explain ${label}`);
  }

  /** Attaches files to the answer, and waits until they are uploaded. */
  async attach(...files: AttachedFile[]): Promise<void> {
    const input = this.openCard.getByLabel("Attach files", { exact: true });
    for (const file of files) {
      const name = typeof file === "string" ? basename(file) : file.name;
      await this.attempt(`attach ${quoted(name)}`, async () => {
        await this.hands.pointAt(input);
        const copies = await this.button(`Remove ${name}`).count();
        await input.setInputFiles(file);
        await this.button(`Remove ${name}`).nth(copies).waitFor();
      });
    }
  }

  /** Replaces the text of an approval. Follow it with `approve()`. */
  async edit(text: string): Promise<void> {
    const editor = this.textbox("Preview");
    await this.attempt("edit the preview", async () => {
      await editor.or(this.button("Edit")).first().waitFor();
      if (!(await editor.isVisible())) await this.hands.click(this.button("Edit"));
      await this.hands.fill(editor, text);
    });
  }

  /** Writes a note on some words of a preview or summary, or on lines of a diff. */
  async note(passage: string | DiffLines, comment: string): Promise<void> {
    await this.attempt(`start a note on ${JSON.stringify(passage)}`, () =>
      typeof passage === "string" ? this.startNoteOnText(passage) : this.startNoteOnLines(passage),
    );
    await this.fill("Note", comment);
    await this.click("Save note");
  }

  /** Presses any button, such as "Compare" or "Answer in the terminal". */
  click(name: Name): Promise<void> {
    return explainingFailure(this.page, `press ${quoted(name)}`, () => this.hands.click(this.button(name)));
  }

  /** Fails with the page's message if the answer is refused. To see a refusal on purpose, use `click("Submit")`. */
  async submit(): Promise<void> {
    await this.click("Submit");
    await explainingFailure(this.page, "submit", async () => {
      // A script's own check can still refuse a form that has been sent.
      await this.page.locator("main[data-sending]:has([data-question] > .error)").waitFor({ state: "detached" });
      const messages = await this.openCard.locator(".error:not(:empty)").allInnerTexts();
      if (messages.length > 0) throw new Error(`The page refused the answer: ${messages.join(" ")}`);
    });
  }

  skip(): Promise<void> {
    return this.click("Skip");
  }

  approve(): Promise<void> {
    return this.click("Approve");
  }

  async reject(reason?: string): Promise<void> {
    if (reason !== undefined) await this.comment(reason);
    await this.click("Reject");
  }

  /** Types feedback and sends it. */
  async reply(text: string): Promise<void> {
    await this.fill("Feedback", text);
    await this.submit();
  }

  /** Ends an exchange of feedback. */
  done(): Promise<void> {
    return this.click("Done");
  }

  private fill(name: string, text: string): Promise<void> {
    return this.attempt(`type in ${quoted(name)}`, () => this.hands.fill(this.textbox(name), text));
  }

  /** A yes/no question lists its `true` first. In any other list, only an option's words can tell. */
  private async pickYesOrNo(group: Locator, value: boolean): Promise<void> {
    const ofYesNo = group.getByRole("radio").and(this.openCard.locator("[data-type=yes_no] input"));
    if ((await ofYesNo.count()) > 0) return this.hands.setChecked(ofYesNo.nth(value ? 0 : 1), true);
    const radios = await group.getByRole("radio").all();
    const labels = await Promise.all(radios.map((radio) => radio.getAttribute("aria-label")));
    const [only, ...more] = radios.filter((_radio, index) => readYesNo(labels[index] ?? "") === value);
    if (!only || more.length > 0) {
      throw new Error(`No single option says ${value ? "yes" : "no"}. Give the option's label instead.`);
    }
    await this.hands.setChecked(only, true);
  }

  private async pickOnly(group: Locator, labels: string[]): Promise<void> {
    // From the last to the first, since a box that is unticked leaves the list and would renumber those after it.
    for (const box of (await group.getByRole("checkbox", { checked: true }).all()).toReversed()) {
      if (!labels.includes((await box.getAttribute("aria-label")) ?? "")) await this.hands.click(box);
    }
    // In a very large form, a list starts folded.
    const showAll = group.locator("..").getByRole("button", { name: /^Show all \d+$/ });
    if (await showAll.isVisible()) await this.hands.click(showAll);
    for (const label of labels) await this.hands.setChecked(optionIn(group, label), true);
  }

  private async startNoteOnText(quote: string): Promise<void> {
    await this.openCard.waitFor();
    if (!(await this.openCard.evaluate(selectText, quote))) throw new Error("The card does not show those words.");
    await this.hands.click(this.button("Note on selection"));
  }

  private async startNoteOnLines({ file, line, end_line = line, side }: DiffLines): Promise<void> {
    const lineButton = (number: number) =>
      this.button(`Note on ${file} ${side === "old" ? "removed " : ""}line ${number}`);
    await this.hands.click(lineButton(line));
    if (end_line !== line) await this.hands.click(lineButton(end_line), { shift: true });
  }

  /** Waits first for the previous answer to be sent, since its card stays on show until the page hears that it was. */
  private attempt<T>(doing: string, action: () => Promise<T>): Promise<T> {
    return explainingFailure(this.page, doing, async () => {
      await this.page.locator("main[data-sending]").waitFor({ state: "detached" });
      return action();
    });
  }
}

function optionIn(scope: Locator, label: Name): Locator {
  const named = { name: label, exact: true };
  return scope.getByRole("radio", named).or(scope.getByRole("checkbox", named));
}
