import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { DAY, HOUR, MINUTE, SECOND } from "../../server/protocol/limits.ts";
import { plural } from "./format.ts";

export function duration(time: number): string {
  if (time >= 2 * DAY) return plural(Math.round(time / DAY), "day");
  if (time >= 2 * HOUR) return plural(Math.round(time / HOUR), "hour");
  if (time >= 2 * MINUTE) return plural(Math.round(time / MINUTE), "minute");
  return plural(Math.max(0, Math.ceil(time / SECOND)), "second");
}

/** The time, read again at an interval. */
export function useNow(every: number): number {
  const now = useSignal(Date.now());
  useEffect(() => {
    const timer = setInterval(() => {
      now.value = Date.now();
    }, every);
    return () => clearInterval(timer);
  }, []);
  return now.value;
}
