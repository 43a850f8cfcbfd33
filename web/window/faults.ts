import { signal } from "@preact/signals";
import { messageOf } from "../../server/protocol/errors.ts";

/** An error that belongs to no card or box. It shows in the banner. */
export const pageFault = signal<string | undefined>(undefined);

export function reportFault(error: unknown): void {
  pageFault.value = messageOf(error);
}

export function clearFault(): void {
  pageFault.value = undefined;
}
