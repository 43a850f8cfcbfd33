export const EXIT = { ok: 0, skipped: 1, badInput: 2, closed: 3, failure: 4, timedOut: 124, interrupted: 130 } as const;
