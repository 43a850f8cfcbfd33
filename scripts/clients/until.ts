import { setTimeout as delay } from "node:timers/promises";

/** Waits until `look` gives something, and returns that. */
export async function until<T>(what: string, look: () => T | Promise<T>, seconds = 12): Promise<NonNullable<T>> {
  const deadline = Date.now() + seconds * 1000;
  while (Date.now() < deadline) {
    const found = await look();
    if (found) return found;
    await delay(50);
  }
  throw new Error(`Waited ${seconds} s in vain for ${what}.`);
}
