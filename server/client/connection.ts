import type { AskerEvent, AskerMethod, AskerParams } from "../protocol/asker-calls.ts";
import { InputError } from "../protocol/errors.ts";
import { dropWhenSilent } from "../protocol/heartbeat.ts";
import { SECOND } from "../protocol/limits.ts";
import type { Reached } from "./dial.ts";

const HEARTBEAT = 10 * SECOND;

export class ConnectionLost extends Error {}

interface PendingCall {
  resolve(result: unknown): void;
  reject(error: Error): void;
  accepted?(id?: string): void;
}

interface Listeners {
  open?(id: string): void;
  closed?(): void;
}

/** Calls to one hub over one socket. */
export class Connection {
  /** Set when the hub said that it was leaving on purpose. */
  stopReason?: "stopped" | "replaced";
  private readonly calls = new Map<number, PendingCall>();
  private lastCall = 0;
  private isOpen = true;

  constructor(
    readonly reached: Reached,
    private readonly listeners: Listeners = {},
  ) {
    const { socket } = reached;
    // A hub that is suspended keeps its socket open, and would hold every call for ever.
    dropWhenSilent(socket, HEARTBEAT, () => this.calls.size > 0);
    socket.on("message", (data) => this.receive(JSON.parse(String(data))));
    socket.on("close", () => {
      this.isOpen = false;
      listeners.closed?.();
      for (const call of this.calls.values()) call.reject(new ConnectionLost("The connection to the hub was lost."));
    });
  }

  call<R, M extends AskerMethod = AskerMethod>(
    method: M,
    params: AskerParams<M>,
    { signal, accepted }: { signal?: AbortSignal; accepted?: PendingCall["accepted"] } = {},
  ): Promise<R> {
    if (!this.isOpen) return Promise.reject(new ConnectionLost("The connection to the hub was lost."));
    const call = ++this.lastCall;
    // The hub answers a cancelled call too, so a reply that crosses the cancellation is not missed.
    const cancel = () => this.tell("cancel", { call });
    signal?.addEventListener("abort", cancel);
    return new Promise<unknown>((resolve, reject) => {
      this.calls.set(call, { resolve, reject, accepted });
      this.reached.socket.send(JSON.stringify({ call, method, params }));
    }).finally(() => {
      this.calls.delete(call);
      signal?.removeEventListener("abort", cancel);
    }) as Promise<R>;
  }

  /** For calls that mean nothing once the connection has gone. */
  tell<M extends AskerMethod>(method: M, params: AskerParams<M>): void {
    if (this.isOpen) this.reached.socket.send(JSON.stringify({ call: 0, method, params }));
  }

  close(): void {
    this.reached.socket.terminate();
  }

  private receive(
    frame: AskerEvent | { event?: undefined; call: number; result?: unknown; error?: string; refused?: boolean },
  ): void {
    if (frame.event === "open") this.listeners.open?.(frame.id);
    else if (frame.event === "stopping") this.stopReason = frame.replaced ? "replaced" : "stopped";
    else if (frame.event === "accepted") this.calls.get(frame.call)?.accepted?.(frame.id);
    else if (frame.event !== undefined) return;
    else if (frame.error === undefined) this.calls.get(frame.call)?.resolve(frame.result);
    else this.calls.get(frame.call)?.reject(frame.refused ? new InputError(frame.error) : new Error(frame.error));
  }
}
