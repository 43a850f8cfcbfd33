import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { PopaskPage } from "../../server/playwright.ts";
import { assertHeard, type Scenario } from "./scenario.ts";
import type { Session } from "./session.ts";
import { until } from "./until.ts";

/** One of a host's own prompts. `mark` is a word that is new each time, and tells one asking from another. */
export interface HostPrompt {
  name: string;
  title: string | RegExp;
  /** Has the model make the call that the host prompts for. */
  raise(session: Session, mark: string): Promise<void>;
  answerInWindow(ui: PopaskPage): Promise<void>;
  /** What the model must hear of the answer in the window, and of that in the terminal. */
  heardFromWindow?: RegExp[];
  heardFromTerminal?: RegExp[];
  /** The host's own prompt, and the keys that answer it. */
  inTerminal: RegExp;
  keys: string[];
  /** Set where the call, if it is allowed, makes a file named `mark` in the project. */
  makesFile?: boolean;
  /** The host shows its prompt only once the hook has given way. */
  isHiddenMeanwhile?: boolean;
}

let marks = 0;
export const newMark = () => `mark${++marks}`;

const hasFile = ({ project }: Session, name: string) => existsSync(join(project, name));

export function pageSays(session: Session, text: RegExp): Promise<boolean> {
  return until(`${text} on the page`, async () => text.test(await session.pageText()));
}

/** Each way that a prompt can end. */
export function endingsOf(prompt: HostPrompt): Scenario[] {
  const scenario = (ending: string, play: (session: Session, ui: PopaskPage) => Promise<RegExp[] | undefined>) => ({
    name: `${prompt.name}, ${ending}`,
    async play(session: Session) {
      const mark = newMark();
      await prompt.raise(session, mark);
      const expected = await play(session, await session.card(prompt.title));
      await assertHeard(session, ...(expected ?? []));
      if (prompt.makesFile) assert(hasFile(session, mark), "The call was not carried out.");
    },
  });

  async function answerInTerminal({ terminal, model }: Session): Promise<void> {
    await terminal.shows(prompt.inTerminal);
    assert(!model.isAsked, "The host had a decision before anyone made one.");
    await terminal.press(...prompt.keys);
  }

  return [
    scenario("answered in the window", async (_session, ui) => {
      await prompt.answerInWindow(ui);
      return prompt.heardFromWindow;
    }),
    scenario("answered in the terminal first", async (session, ui) => {
      if (prompt.isHiddenMeanwhile) await ui.click("Answer in the terminal");
      await answerInTerminal(session);
      await ui.page.locator("main[data-status=pending]").waitFor({ state: "detached" });
      return prompt.heardFromTerminal;
    }),
    scenario("with the hub killed", async (session) => {
      session.killHub();
      await prompt.answerInWindow(await session.card(prompt.title));
      return prompt.heardFromWindow;
    }),
    scenario("with the window closed", async (session) => {
      await session.closeWindow();
      await until("the hook to give way", () => !session.hasOpenRequest());
      await answerInTerminal(session);
      return prompt.heardFromTerminal;
    }),
  ];
}

export function rejecting(prompt: HostPrompt): Scenario {
  return {
    name: `${prompt.name}, rejected with a reason`,
    async play(session) {
      const mark = newMark();
      await prompt.raise(session, mark);
      await (await session.card(prompt.title)).reject("Not on a Friday");
      await assertHeard(session, /Not on a Friday/);
      assert(!hasFile(session, mark), "The call was carried out all the same.");
    },
  };
}

export const approve = (ui: PopaskPage) => ui.approve();

export async function pickSecond(ui: PopaskPage): Promise<void> {
  await ui.choose("Postgres");
  await ui.comment("With pgvector");
  await ui.submit();
}

export const databases = {
  question: "Which database?",
  header: "Database",
  options: [
    { label: "SQLite", description: "One file" },
    { label: "Postgres", description: "A server" },
  ],
};
