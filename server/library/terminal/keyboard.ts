import { openSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { ReadStream } from "node:tty";
import { KEYBOARD_DEVICE } from "../place.ts";

const CTRL_C = "\u0003";
const CTRL_D = "\u0004";
const SHOW_CURSOR = "\u001b[?25h";
/** Long enough to read whatever was typed before the question was there to see. */
const DISCARD_FOR = 50;
const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export interface Keyboard {
  input: ReadStream;
  /** Aborted by Ctrl+C, or by a Ctrl+D that ends the input. */
  abandoned: AbortSignal;
}

/** Lends the terminal's keyboard to `action`, and leaves the terminal as it was however that ends. */
export async function withKeyboard<T>(action: (keyboard: Keyboard) => Promise<T>): Promise<T> {
  const input = process.stdin.isTTY ? process.stdin : new ReadStream(openSync(KEYBOARD_DEVICE, "r+"));
  const wasRaw = input.isRaw;
  const abandonment = new AbortController();
  let isInterrupted = false;

  function watch(keys: Buffer | string): void {
    isInterrupted ||= keys.includes(CTRL_C);
    if (isInterrupted) abandonment.abort();
    // On an empty line, Ctrl+D makes readline stop reading, and the prompt would never end.
    if (keys.includes(CTRL_D)) setImmediate(() => input.isPaused() && abandonment.abort());
  }

  function restore(): void {
    for (const signal of ENDING_SIGNALS) process.off(signal, onSignal);
    process.off("exit", restore);
    input.off("data", watch);
    input.setRawMode(wasRaw);
    input.pause();
    process.stderr.write(SHOW_CURSOR);
  }

  /** A listener turns off a signal's usual effect, so the signal is sent again if the script has none of its own. */
  function onSignal(signal: NodeJS.Signals): void {
    if (process.listenerCount(signal) > 1) return;
    restore();
    process.kill(process.pid, signal);
  }

  // First in line, so that it counts a script's `once` listener before that is removed.
  for (const signal of ENDING_SIGNALS) process.prependListener(signal, onSignal);
  process.on("exit", restore);
  try {
    input.setRawMode(true);
    input.on("data", watch).resume();
    await delay(DISCARD_FOR);
    return await action({ input, abandoned: abandonment.signal });
  } finally {
    restore();
    if (input !== process.stdin) input.destroy();
    // A prompt takes Ctrl+C as a key. The script must see it as it would while a window was open.
    if (isInterrupted && !process.emit("SIGINT", "SIGINT")) process.kill(process.pid, "SIGINT");
  }
}
