import type { RequestId } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { MEGABYTE } from "../protocol/limits.ts";
import { boundedLines, type Outline } from "./bounded-lines.ts";

/** The SDK stops reading for good at a message of 10 MiB. */
const LONGEST_MESSAGE = 10 * MEGABYTE - 1;
const INVALID_REQUEST = -32600;

/** The SDK's transport, which also refuses an oversized message and tells of every cancellation. */
export class StdioTransport extends StdioServerTransport {
  constructor(private readonly cancelled: (request: RequestId) => void) {
    const lines = boundedLines(LONGEST_MESSAGE, (outline) => this.refuse(outline));
    super(process.stdin.pipe(lines), process.stdout);
  }

  override start(): Promise<void> {
    const deliver = this.onmessage;
    // The SDK drops a cancellation that comes after the result, and that is the one that matters here.
    this.onmessage = (message) => {
      deliver?.(message);
      const isCancellation = "method" in message && message.method === "notifications/cancelled";
      if (isCancellation) this.cancelled(message.params?.requestId as RequestId);
    };
    return super.start();
  }

  private refuse({ id, method }: Outline): void {
    const text = "This message is over the limit of 10 MiB, and was not read. A request takes 1 MB of text.";
    if (method === undefined || (typeof id !== "string" && typeof id !== "number")) {
      this.onerror?.(new Error(text));
      return;
    }
    // A model sees a tool's result, but often not a protocol error.
    const result = { resultType: "complete", isError: true, content: [{ type: "text", text }] };
    const body = method === "tools/call" ? { result } : { error: { code: INVALID_REQUEST, message: text } };
    this.send({ jsonrpc: "2.0", id, ...body }).catch((error) => this.onerror?.(error));
  }
}
