import type { WebSocket } from "ws";
import * as z from "zod";
import { InputError, toWireError } from "../protocol/errors.ts";
import { parse } from "../protocol/parse.ts";
import { faultLine, type Log } from "./log.ts";

const envelope = z.object({ call: z.number(), method: z.string(), params: z.unknown() });

type Schemas = Record<string, z.ZodType>;
export type Handlers<S extends Schemas> = { [M in keyof S]: (params: z.infer<S[M]>, call: number) => unknown };

/** A handler returns this when it will answer the call itself. */
export const LATER = Symbol("later");

export function parseFrame(data: unknown): unknown {
  try {
    return JSON.parse(String(data));
  } catch {
    return undefined;
  }
}

/** Calls and events over an authenticated socket. No frame, however wrong, does more than fail its own call. */
export class Channel<Event> {
  constructor(
    private readonly socket: Pick<WebSocket, "send">,
    private readonly log: Log,
  ) {}

  emit(event: Event): void {
    this.socket.send(JSON.stringify(event));
  }

  resolve(call: number, result: unknown): void {
    this.socket.send(JSON.stringify({ call, result }));
  }

  reject(call: number | undefined, error: unknown): void {
    if (!(error instanceof InputError)) this.log(faultLine(error));
    this.socket.send(JSON.stringify({ call, ...toWireError(error) }));
  }

  async receive<S extends Schemas>(data: unknown, schemas: S, handlers: Handlers<S>): Promise<void> {
    let call: number | undefined;
    try {
      const frame = parse(envelope, parseFrame(data));
      call = frame.call;
      const schema = Object.hasOwn(schemas, frame.method) ? schemas[frame.method] : undefined;
      const handler = handlers[frame.method] as (params: unknown, call: number) => unknown;
      if (!schema) throw new InputError("The hub knows no such call.");
      const result = await handler(parse(schema, frame.params), call);
      if (result !== LATER) this.resolve(call, result);
    } catch (error) {
      this.reject(call, error);
    }
  }
}
