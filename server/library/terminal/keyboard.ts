import { openSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { ReadStream } from "node:tty";
import { KEYBOARD_DEVICE } from "../place.ts";

const CTRL_C = "\u0003";
const SHOW_CURSOR = "\u001b[?25h";
/** Long enough to read whatever was typed before the question was there to see. */
const DISCARD_FOR = 50;
const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export interface Keyboard {
  input: ReadStream;
  /** Aborted by Ctrl+C. */
  interrupted: AbortSignal;
}

/** Lends the terminal's keyboard to `action`, and leaves the terminal as it was however that ends. */
export async function withKeyboard<T>(action: (keyboard: Keyboard) => Promise<T>): Promise<T> {
  const input = process.stdin.isTTY ? process.stdin : new ReadStream(openSync(KEYBOARD_DEVICE, "r+"));
  const wasRaw = input.isRaw;
  const interruption = new AbortController();
  const watch = (keys: Buffer | string) => keys.includes(CTRL_C) && interruption.abort();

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
    return await action({ input, interrupted: interruption.signal });
  } finally {
    restore();
    if (input !== process.stdin) input.destroy();
    // A prompt takes Ctrl+C as a key. The script must see it as it would while a window was open.
    if (interruption.signal.aborted && !process.emit("SIGINT", "SIGINT")) process.kill(process.pid, "SIGINT");
  }
}
