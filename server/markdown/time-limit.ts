import { createContext, Script } from "node:vm";

let runner: { script: Script; context: { work?: () => unknown } } | undefined;

/** What `work` returns, or `undefined` if it fails or takes longer. Only `vm` can stop a pattern that is still matching. */
export function withinTime<T>(milliseconds: number, work: () => T): T | undefined {
  if (milliseconds < 1) return undefined;
  runner ??= { script: new Script("work()"), context: createContext({}) };
  runner.context.work = work;
  try {
    return runner.script.runInContext(runner.context, { timeout: Math.ceil(milliseconds) });
  } catch {
    return undefined;
  } finally {
    runner.context.work = undefined;
  }
}
