/** The one line that a new hub writes to the asker that started it. */
export type StartReport = "bound" | "bound, open a window" | "taken" | `failed: ${string}`;
