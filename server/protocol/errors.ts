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

/** An error as it crosses a socket. */
export interface WireError {
  error: string;
  code: ErrorCode;
}

export function toWireError(error: unknown): WireError {
  return { error: messageOf(error), code: error instanceof InputError ? error.code : "failed" };
}

export function fromWireError({ error, code }: WireError): Error {
  if (code === "not_found") return new NotFoundError(error);
  return code === "bad_input" ? new InputError(error) : new Error(error);
}
