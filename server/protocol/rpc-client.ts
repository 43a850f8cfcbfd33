import { fromWireError, type WireError } from "./errors.ts";

/** What a browser's WebSocket and that of the `ws` package have in common. */
export interface Socket {
  send(text: string): void;
  addEventListener(type: "open" | "close", listener: () => void): void;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void, options?: { once: boolean }): void;
}

/** Each method that a hub offers, with what it takes and gives. */
export type Api = Record<string, { params: unknown; result: unknown }>;

type Response = { event?: undefined; call: number } & ({ result?: unknown; error?: undefined } | WireError);

interface OpenCall {
  frame: string;
  resolve(result: never): void;
  reject(error: Error): void;
}

/** The number of a call whose response nobody waits for. */
const UNAWAITED = 0;

/** Calls to the hub and events from it, for askers, pages and scripts alike. */
export class RpcClient<Methods extends Api, Event extends { event: string }> {
  private readonly calls = new Map<number, OpenCall>();
  private lastCall = UNAWAITED;
  private socket?: Socket;

  constructor(private readonly onEvent: (event: Event) => void) {}

  /** Takes a socket that has passed the handshake, and sends it every call that has no response yet. */
  use(socket: Socket): void {
    this.socket = socket;
    socket.addEventListener("message", ({ data }) => this.receive(JSON.parse(String(data))));
    socket.addEventListener("close", () => {
      if (this.socket === socket) this.socket = undefined;
    });
    for (const { frame } of this.calls.values()) socket.send(frame);
  }

  /** Like `call`, and gives the number by which events and cancellations name the call. */
  start<M extends keyof Methods>(method: M, params: Methods[M]["params"]) {
    const number = ++this.lastCall;
    const frame = JSON.stringify({ call: number, method, params });
    const result = new Promise<Methods[M]["result"]>((resolve, reject) => {
      this.calls.set(number, { frame, resolve, reject });
    });
    this.socket?.send(frame);
    return { number, result };
  }

  /** A call outlives its socket: it waits for the next one, unless `failAll` ends it. */
  call<M extends keyof Methods>(method: M, params: Methods[M]["params"]): Promise<Methods[M]["result"]> {
    return this.start(method, params).result;
  }

  /** For calls that mean nothing once the socket has gone. */
  tell<M extends keyof Methods>(method: M, params: Methods[M]["params"]): void {
    this.socket?.send(JSON.stringify({ call: UNAWAITED, method, params }));
  }

  failAll(error: Error): void {
    for (const call of this.calls.values()) call.reject(error);
    this.calls.clear();
  }

  private receive(frame: Event | Response): void {
    if (frame.event !== undefined) {
      this.onEvent(frame);
      return;
    }
    const call = this.calls.get(frame.call);
    this.calls.delete(frame.call);
    if (frame.error === undefined) call?.resolve(frame.result as never);
    else call?.reject(fromWireError(frame));
  }
}
