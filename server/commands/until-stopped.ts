import { InputError } from "../protocol/errors.ts";
import { LONGEST_TIMER, SECOND } from "../protocol/limits.ts";
import { EXIT } from "./exit-codes.ts";

function timeoutSignal(flag: string): AbortSignal {
  const seconds = Number(flag);
  if (!(seconds > 0))
    throw new InputError(`--timeout must be a number of seconds above 0, not ${JSON.stringify(flag)}.`);
  return AbortSignal.timeout(Math.min(Math.ceil(seconds * SECOND), LONGEST_TIMER));
}

/** Runs a command that waits for the person. A signal or the time-out withdraws its request, and sets the exit code. */
export async function untilStopped(
  noun: string,
  timeout: string | undefined,
  command: (signal: AbortSignal) => Promise<number>,
): Promise<number> {
  const interruption = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => interruption.abort());
  const overdue = timeout === undefined ? undefined : timeoutSignal(timeout);
  try {
    return await command(overdue ? AbortSignal.any([interruption.signal, overdue]) : interruption.signal);
  } catch (error) {
    if (!interruption.signal.aborted && !overdue?.aborted) throw error;
    const cause = interruption.signal.aborted ? "Interrupted" : `No answer in ${timeout} s`;
    console.error(`${cause}. The ${noun} was withdrawn.`);
    return interruption.signal.aborted ? EXIT.interrupted : EXIT.timedOut;
  }
}
