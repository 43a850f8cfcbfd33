import { casual } from "chrono-node/en";
import { addDays, dateFrom, isDate } from "./dates.ts";
import { tidy } from "./tidy.ts";

/** The day on which the text was typed, and the question's bounds. They decide what the text leaves open. */
export interface DateContext {
  today: string;
  min?: string;
  max?: string;
}

/** With no bounds to go by, a two-digit year up to this far ahead is in the future. */
const SURELY_AHEAD = 20;
/** Beyond this it is in the past. Between the two, the person is asked. */
const SURELY_PAST = 50;
/** Far enough to reach a 29 February. */
const YEARS_TRIED = 8;

const yearOf = (date: string) => Number(date.slice(0, 4));
const looksBack = ({ today, max }: DateContext) => max !== undefined && max <= today;
const fits = (date: string, { min = date, max = date }: DateContext) => date >= min && date <= max;

/** A day and month with no year are the nearest such date that the bounds allow, ahead if there is one. */
function withoutYear(month: number, day: number, context: DateContext): string[] {
  const { today, min = today, max = today } = context;
  const years = [today, min, max].flatMap((date) =>
    Array.from({ length: 2 * YEARS_TRIED + 1 }, (_year, step) => yearOf(date) - YEARS_TRIED + step),
  );
  const dates = years.map((year) => dateFrom(year, month, day)).filter(isDate);
  const allowed = dates.filter((date) => fits(date, context));
  const candidates = (allowed.length > 0 ? allowed : dates).sort();
  const [ahead, behind] = [candidates.find((date) => date >= today), candidates.findLast((date) => date <= today)];
  const nearest = looksBack(context) ? (behind ?? ahead) : (ahead ?? behind);
  return nearest ? [nearest] : [];
}

function withYear(digits: string, month: number, day: number, context: DateContext): string[] {
  if (digits.length > 2) return [dateFrom(Number(digits), month, day)];
  const year = 2000 + Number(digits);
  const [later, earlier] = [dateFrom(year, month, day), dateFrom(year - 100, month, day)];
  if (fits(later, context) !== fits(earlier, context)) return [fits(later, context) ? later : earlier];
  const ahead = year - yearOf(context.today);
  if (ahead <= SURELY_AHEAD) return [later];
  return ahead > SURELY_PAST ? [earlier] : [later, earlier];
}

/** Digits alone do not say which is the day, so every order that people use is tried. */
function digitReadings([a = "", b = "", c]: string[], context: DateContext): string[] {
  const [first, second] = [Number(a), Number(b)];
  if (c === undefined)
    return a.length > 2 ? [] : [...withoutYear(second, first, context), ...withoutYear(first, second, context)];
  const yearFirst = withYear(a, second, Number(c), context);
  if (a.length === 4) return yearFirst;
  if (a.length > 2 || (c.length !== 2 && c.length !== 4)) return [];
  const yearLast = [...withYear(c, second, first, context), ...withYear(c, first, second, context)];
  return a.length === 2 && c.length === 2 ? [...yearLast, ...yearFirst] : yearLast;
}

const weekdayOf = (date: string) => new Date(`${date}T00:00:00Z`).getUTCDay();

const WEEKS_AWAY: Record<string, number> = { last: -1, this: 0, next: 1 };

/** "Monday last week" and its like, in weeks that start on Monday. The parser would count from today instead. */
function dayOfNamedWeek(text: string, weekday: number, today: string): string | undefined {
  const weeks = WEEKS_AWAY[/\b(last|this|next) week\b/i.exec(text)?.[1]?.toLowerCase() ?? ""];
  const sinceMonday = (day: number) => (day + 6) % 7;
  return weeks === undefined
    ? undefined
    : addDays(today, 7 * weeks + sinceMonday(weekday) - sinceMonday(weekdayOf(today)));
}

function wordReadings(text: string, context: DateContext): string[] {
  const forwardDate = !looksBack(context) && !/\b(last|past|ago|yesterday)\b/i.test(text);
  const [result] = casual.parse(text, new Date(`${context.today}T12:00:00`), { forwardDate });
  // A reading of only part of the text, such as "Feb 2027" in "31 Feb 2027", would be a guess.
  if (!result || result.end || !/^(on|the|on the|[\s,.]*)$/i.test(text.replace(result.text, "").trim())) return [];
  const { start } = result;
  if (!start.isCertain("day") && !start.isCertain("weekday")) return [];
  const inNamedWeek = start.isCertain("weekday") && dayOfNamedWeek(text, start.get("weekday") ?? 0, context.today);
  if (inNamedWeek) return [inNamedWeek];

  const [year, month, day] = [start.get("year") ?? 0, start.get("month") ?? 0, start.get("day") ?? 0];
  const shortYear = String(year).slice(2);
  let dates = [dateFrom(year, month, day)];
  if (start.isCertain("day") && !start.isCertain("year")) dates = withoutYear(month, day, context);
  else if (new RegExp(`\\d.*\\D${shortYear}$`).test(text)) dates = withYear(shortYear, month, day, context);
  else if (!start.isCertain("day") && looksBack(context))
    dates = dates.map((date) => (date > context.today && !/\bnext\b/i.test(text) ? addDays(date, -7) : date));
  return dates.filter((date) => !start.isCertain("weekday") || weekdayOf(date) === start.get("weekday"));
}

function readings(text: string, context: DateContext): string[] {
  const [, month, day] = /^(\d{1,2}) ?[月월] ?(\d{1,2})[日일]?$/.exec(text) ?? [];
  if (month) return withoutYear(Number(month), Number(day), context);
  // The parser tries only the nearest years, which may have no such day.
  if (/^(29(th)? feb(ruary)?|feb(ruary)? 29(th)?)$/i.test(text)) return withoutYear(2, 29, context);
  const separated = /^(\d{1,4}) ?[-/.年년 ] ?(\d{1,2})(?: ?[-/.月월 ] ?(\d{1,4}))?[.日일]?$/.exec(text);
  const digits = separated ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (digits) return digitReadings(digits.slice(1), context);
  return /\d[-/.]\d/.test(text) ? [] : wordReadings(text, context);
}

/** Every date that the typed text could mean. */
export function dateReadings(typed: string, context: DateContext): string[] {
  const text = tidy(typed).replace(/^(the )?day after tomorrow$/i, "in 2 days");
  return [...new Set(readings(text, context))].filter(isDate);
}
