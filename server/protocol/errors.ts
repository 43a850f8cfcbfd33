/** Why a call failed. The first three cross a socket; the last is the asker's own finding. */
export type ErrorCode = "bad_input" | "not_found" | "failed" | "connection_lost";

/** The caller's input was wrong. Any other error means that popask or the machine failed. */
export class InputError extends Error {
  readonly code: ErrorCode = "bad_input";
}

/** The input names a request that the hub does not have. */
export class NotFoundError extends InputError {
  override readonly code = "not_found";
}

export class ConnectionLostError extends Error {
  readonly code: ErrorCode = "connection_lost";

  constructor() {
    super("The connection to the hub was lost.");
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** An error as it crosses a socket. Askers of the first release read `refused` and know no `code`. */
export interface WireError {
  error: string;
  code?: ErrorCode;
  refused: boolean;
}

export function toWireError(error: unknown): WireError {
  const refused = error instanceof InputError;
  return { error: messageOf(error), code: refused ? error.code : "failed", refused };
}

export function fromWireError({ error, code, refused }: WireError): Error {
  if (code === "not_found") return new NotFoundError(error);
  return refused ? new InputError(error) : new Error(error);
}
