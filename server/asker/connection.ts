import type { AskerApi, AskerEvent, AskerMethod, AskerParams } from "../protocol/asker-calls.ts";
import { ConnectionLostError } from "../protocol/errors.ts";
import type { ToDesktop } from "../protocol/link.ts";
import { RpcClient } from "../protocol/rpc-client.ts";
import type { Validation } from "../protocol/validation.ts";
import type { Reached } from "./dial.ts";

interface CallOptions {
  signal?: AbortSignal;
  /** Hears the request's id once the hub has taken the call. */
  accepted?(id?: string): void;
}

interface Listeners {
  open?(id: string): void;
  validate?(validation: Validation): void;
  closed?(): void;
}

/** An asker's calls to one hub over one socket. They wait while the hub is stalled, and fail when the socket closes. */
export class Connection {
  /** Set when the hub said that it was leaving on purpose. */
  stopReason?: "stopped" | "replaced";
  /** Set by the far end of `popask connect`. */
  toDesktop?: (message: ToDesktop) => void;
  private readonly rpc = new RpcClient<AskerApi, AskerEvent>((event) => this.receive(event));
  private readonly optionsByCall = new Map<number, CallOptions>();
  private isOpen = true;

  constructor(
    readonly reached: Reached,
    private readonly listeners: Listeners = {},
  ) {
    const { socket } = reached;
    this.rpc.use(socket);
    socket.on("close", () => {
      this.isOpen = false;
      listeners.closed?.();
      this.rpc.failAll(new ConnectionLostError());
    });
  }

  async call<M extends AskerMethod>(
    method: M,
    params: AskerParams<M>,
    options: CallOptions = {},
  ): Promise<AskerApi[M]["result"]> {
    if (!this.isOpen) throw new ConnectionLostError();
    const { number, result } = this.rpc.start(method, params);
    // The hub answers a cancelled call too, so a reply that crosses the cancellation is not missed.
    const cancel = () => this.tell("cancel", { call: number });
    options.signal?.addEventListener("abort", cancel);
    this.optionsByCall.set(number, options);
    try {
      return await result;
    } finally {
      this.optionsByCall.delete(number);
      options.signal?.removeEventListener("abort", cancel);
    }
  }

  /** For calls that mean nothing once the connection has gone. */
  tell<M extends AskerMethod>(method: M, params: AskerParams<M>): void {
    this.rpc.tell(method, params);
  }

  close(): void {
    this.reached.socket.terminate();
  }

  private receive(event: AskerEvent): void {
    if (event.event === "open") this.listeners.open?.(event.id);
    else if (event.event === "toDesktop") this.toDesktop?.(event.message);
    else if (event.event === "validate") this.listeners.validate?.(event);
    else if (event.event === "stopping") this.stopReason = event.replaced ? "replaced" : "stopped";
    else if (event.event === "accepted") this.optionsByCall.get(event.call)?.accepted?.(event.id);
  }
}
