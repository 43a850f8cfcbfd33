import type { RequestId } from "@modelcontextprotocol/server";

/** A cancellation crosses a result within moments, so only the latest results matter. */
const KEPT = 200;

/**
 * A client that times out just as the result is written drops the result, and its cancellation arrives late. This
 * remembers what to do about each recent result if that happens.
 */
export class WrittenResults {
  private readonly onCancel = new Map<RequestId, () => void>();

  add(request: RequestId, doubt: () => void): void {
    this.onCancel.set(request, doubt);
    const [oldest] = this.onCancel.keys();
    if (this.onCancel.size > KEPT && oldest !== undefined) this.onCancel.delete(oldest);
  }

  cancelled(request: RequestId): void {
    // A result is confirmed one turn after it is written, and the doubt must follow that.
    setImmediate(() => {
      this.onCancel.get(request)?.();
      this.onCancel.delete(request);
    });
  }
}
