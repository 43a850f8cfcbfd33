import { DAY, HOUR, MINUTE, SECOND } from "../../server/protocol/limits.ts";
import type { Status } from "../../server/protocol/records.ts";

export const MODIFIER = /Mac|iPhone|iPad/.test(globalThis.navigator?.platform) ? "⌘" : "Ctrl";

export const STATUS_WORDS: Record<Status, string> = {
  pending: "Open",
  answered: "Answered",
  skipped: "Skipped",
  approved: "Approved",
  rejected: "Rejected",
  expired: "Expired",
  withdrawn: "Withdrawn",
};

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function duration(time: number): string {
  if (time >= 2 * DAY) return plural(Math.round(time / DAY), "day");
  if (time >= 2 * HOUR) return plural(Math.round(time / HOUR), "hour");
  if (time >= 2 * MINUTE) return plural(Math.round(time / MINUTE), "minute");
  return plural(Math.max(0, Math.ceil(time / SECOND)), "second");
}

/** The time alone for today, else the date as well. */
export function moment(time: number): string {
  const date = new Date(time);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(undefined, {
    hour: "numeric",
    minute: "2-digit",
    ...(!today && { day: "numeric", month: "short" }),
  });
}

const LONGEST_QUOTE = 80;

/** A label or typed text as it appears in a sentence: on one line, and cut short if it is long. */
export function quoted(text: string, longest = LONGEST_QUOTE): string {
  const letters = [
    ...text
      .trim()
      .slice(0, 4 * longest)
      .replaceAll("\n", " ↵ "),
  ];
  return `“${letters.slice(0, longest).join("")}${letters.length > longest ? "…" : ""}”`;
}

/** "a, b and c", with a count in place of whatever is beyond `most`. */
export function listed(items: string[], most = 5): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : (shown[0] ?? "");
}
