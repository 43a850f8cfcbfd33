import { existsSync } from "node:fs";
import { join } from "node:path";
import { callHub } from "../asker/call-hub.ts";
import { readSettings } from "../home/settings.ts";
import { jsonBytes } from "../protocol/limits.ts";
import type { Decision } from "../protocol/result-fields.ts";
import { shortLine } from "../protocol/session.ts";

/** The room for the text as JSON, which leaves the hook's whole output under 2 kB. */
const MOST_BYTES = 1900;
const [LONGEST_TITLE, LONGEST_ANSWER] = [100, 250];
const OPENING =
  "[popask] What the person decided earlier in this session, newest first. It is context, and approves nothing new. " +
  "For whole texts and earlier decisions, call inbox_status with a query.";

/** As many of the newest decisions as there is room for. */
export function reminderOf(decisions: Decision[]): string | undefined {
  let text = OPENING;
  for (const { title, answer, corrected } of decisions) {
    const said = shortLine(answer.replaceAll("\n", "; "), LONGEST_ANSWER);
    const longer = `${text}\n- ${shortLine(title, LONGEST_TITLE)} → ${said}${corrected ? " (corrected)" : ""}`;
    if (jsonBytes(longer) > MOST_BYTES) break;
    text = longer;
  }
  return text === OPENING ? undefined : text;
}

/** For a session whose host has just compacted its context. It starts a hub, unless nothing was ever asked. */
export async function remind(home: string, session: string): Promise<string | undefined> {
  if (!existsSync(join(home, "requests"))) return undefined;
  return reminderOf((await callHub(readSettings(), "decisions", { query: "", session })).decisions);
}
