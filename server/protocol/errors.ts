/** The caller's input was wrong. Any other error means that popask or the machine failed. */
export class InputError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
