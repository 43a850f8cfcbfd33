import type { Page } from "playwright-core";
import { messageOf } from "../../protocol/errors.ts";
import { SECOND } from "../../protocol/limits.ts";

const TELLING_ROLES = /^- '?(heading|alert|status|dialog|radiogroup|group|radio|checkbox|textbox|button)\b.*[^:]/;
const MOST_LINES = 40;

async function describe(page: Page): Promise<string> {
  const shown = page.getByRole("dialog").or(page.getByRole("main")).last();
  if ((await shown.count()) === 0) return `The page at ${page.url().split("#")[0]} shows no card.`;
  const status = await page.getByRole("main").getAttribute("data-status", { timeout: SECOND });
  const lines = (await shown.ariaSnapshot({ timeout: SECOND })).split("\n").map((line) => line.trim());
  const telling = lines.filter((line) => TELLING_ROLES.test(line)).map((line) => line.replace(/:$/, ""));
  const listed =
    telling.length > MOST_LINES ? [...telling.slice(0, MOST_LINES - 8), "…", ...telling.slice(-8)] : telling;
  const heading = status ? `The page shows a request that is ${status}:` : "The page shows no request:";
  return [heading, ...(listed.length > 0 ? listed : lines)].join("\n  ");
}

/** Runs an action. If it fails, the error says what was being done and what the page showed instead. */
export async function explainingFailure<T>(page: Page, doing: string, action: () => Promise<T>): Promise<T> {
  let seen = "";
  const look = async () => {
    seen = await describe(page).catch(() => seen);
  };
  // A test that runs out of time closes its page first, so the page is read while the action waits.
  const timer = setInterval(look, 2 * SECOND);
  try {
    return await action();
  } catch (error) {
    await look();
    throw new Error(`Could not ${doing}. ${seen}\n${messageOf(error).split("\n")[0]}`, { cause: error });
  } finally {
    clearInterval(timer);
  }
}
