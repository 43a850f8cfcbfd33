import { DAY, HOUR, MINUTE, SECOND } from "../../server/protocol/limits.ts";
import { plural } from "./format.ts";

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
