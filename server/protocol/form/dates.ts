/** A date is `YYYY-MM-DD` text throughout, and its arithmetic is done in UTC, so no time zone can shift it. */

export function isDate(text: string): boolean {
  if (!/^\d{4}-\d{2}-\d{2}$/.test(text)) return false;
  const time = new Date(`${text}T00:00:00Z`);
  return !Number.isNaN(time.getTime()) && time.toISOString().startsWith(text);
}

export function dateFrom(year: number, month: number, day: number): string {
  const pad = (part: number, length: number) => String(part).padStart(length, "0");
  return `${pad(year, 4)}-${pad(month, 2)}-${pad(day, 2)}`;
}

export function localDate(time: Date): string {
  return dateFrom(time.getFullYear(), time.getMonth() + 1, time.getDate());
}

/** Days since 1970-01-01. */
export function dayNumber(date: string): number {
  return Date.parse(`${date}T00:00:00Z`) / 86_400_000;
}

export function addDays(date: string, days: number): string {
  return new Date((dayNumber(date) + days) * 86_400_000).toISOString().slice(0, 10);
}

export function resolveDate(bound: string, today: string): string {
  if (bound === "today") return today;
  return bound === "tomorrow" ? addDays(today, 1) : bound;
}

export function dateBounds({ min, max }: { min?: number | string; max?: number | string }, today: string) {
  return [min, max].map((bound) => (bound ? resolveDate(String(bound), today) : undefined));
}

export function spellDate(date: string): string {
  const format = { weekday: "long", day: "numeric", month: "long", year: "numeric", timeZone: "UTC" } as const;
  return new Date(`${date}T00:00:00Z`).toLocaleDateString("en-GB", format);
}
