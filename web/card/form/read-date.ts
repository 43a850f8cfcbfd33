import { casual } from "chrono-node/en";
import { dateFrom, isDate } from "../../../server/protocol/checks/dates.ts";
import { tidy } from "./tidy.ts";

const fullYear = (digits: string) => Number(digits) + (digits.length <= 2 ? 2000 : 0);

/** A day and month with no year are the nearest such date in the direction that the question looks. */
function nearest(month: number, day: number, today: string, forward: boolean): string {
  const year = Number(today.slice(0, 4));
  const date = dateFrom(year, month, day);
  if (forward) return date < today ? dateFrom(year + 1, month, day) : date;
  return date > today ? dateFrom(year - 1, month, day) : date;
}

/** Digits alone do not say which is the day, so every order that people use is tried. */
function digitReadings([a = "", b = "", c]: string[], today: string, forward: boolean): string[] {
  const [first, second] = [Number(a), Number(b)];
  if (c === undefined)
    return a.length > 2 ? [] : [nearest(second, first, today, forward), nearest(first, second, today, forward)];
  const yearFirst = dateFrom(fullYear(a), second, Number(c));
  if (a.length === 4) return [yearFirst];
  if (a.length > 2 || (c.length !== 2 && c.length !== 4)) return [];
  const yearLast = [dateFrom(fullYear(c), second, first), dateFrom(fullYear(c), first, second)];
  return a.length === 2 && c.length === 2 ? [...yearLast, yearFirst] : yearLast;
}

function wordReadings(text: string, today: string, forward: boolean): string[] {
  const [result] = casual.parse(text, new Date(`${today}T12:00:00`), { forwardDate: forward });
  // A reading of only part of the text, such as "Feb 2027" in "31 Feb 2027", would be a guess.
  if (!result || result.end || !/^(on|the|on the|[\s,.]*)$/i.test(text.replace(result.text, "").trim())) return [];
  const { start } = result;
  if (!start.isCertain("day") && !start.isCertain("weekday")) return [];
  const date = dateFrom(start.get("year") ?? 0, start.get("month") ?? 0, start.get("day") ?? 0);
  const weekdayFits = !start.isCertain("weekday") || new Date(`${date}T00:00:00Z`).getUTCDay() === start.get("weekday");
  return weekdayFits ? [date] : [];
}

/** Every date that the typed text could mean. `forward` is whether "Friday" is the coming one or the last. */
export function dateReadings(typed: string, today: string, forward = true): string[] {
  const text = tidy(typed).replace(/^(the )?day after tomorrow$/i, "in 2 days");
  const separated = /^(\d{1,4}) ?[-/.年 ] ?(\d{1,2})(?: ?[-/.月 ] ?(\d{1,4}))?[.日]?$/.exec(text);
  const digits = separated ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (!digits && /\d[-/.]\d/.test(text)) return [];
  const readings = digits ? digitReadings(digits.slice(1), today, forward) : wordReadings(text, today, forward);
  return [...new Set(readings)].filter(isDate);
}
