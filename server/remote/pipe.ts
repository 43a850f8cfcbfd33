// The command's stdio carries HTTP/2, for its streams and their flow control: a large upload holds up nothing else.
// The desktop is the client, so the far machine can start no stream.

import type { Duplex } from "node:stream";
import type * as z from "zod";
import { MEGABYTE, SECOND } from "../protocol/limits.ts";

/** Starts each line that the far end prints before HTTP/2 begins. Other lines are a shell's or a banner. */
export const MARK = "popask-link-1";

export const PING_EVERY = 10 * SECOND;
export const SETTINGS = { initialWindowSize: MEGABYTE / 2, enablePush: false };
/** Several times a stream's window, so that one busy stream leaves room for the others. */
export const SESSION_WINDOW = 8 * MEGABYTE;

/** `hub` is a connection to the far hub's port, and `ticket` is answered with a window's ticket in a header. */
export type StreamPath = "/messages" | "/hub" | "/ticket";

export function sendMessage(stream: Duplex, message: object): void {
  if (stream.writable) stream.write(`${JSON.stringify(message)}\n`);
}

/** Reads a message from each line. A wrong or endless one ends the stream. */
export function onMessage<T>(stream: Duplex, schema: z.ZodType<T>, receive: (message: T) => void): void {
  let unfinished = "";
  stream.setEncoding("utf8").on("data", (text) => {
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop() ?? "";
    try {
      if (unfinished.length > MEGABYTE) throw new Error("A message is too long.");
      for (const line of lines) receive(schema.parse(JSON.parse(line)));
    } catch (error) {
      stream.destroy(error as Error);
    }
  });
}
