import type { Socket } from "node:net";
import { SECOND } from "../../protocol/limits.ts";

export const STRANGER_LIMITS = {
  count: 64,
  /** Headers, and the one read of a body that can arrive before they have been checked. */
  bytes: 96 * 1024,
  time: 10 * SECOND,
};

/** Connections to the public port that have shown no credential yet. Anyone can make them, so each costs little. */
export class Strangers {
  /** Oldest first, each with the way to lift its limits. */
  private readonly sockets = new Map<Socket, () => void>();

  constructor(private readonly limits = STRANGER_LIMITS) {}

  add(socket: Socket): void {
    // The oldest makes way. Turning the newest away would let idle connections lock a phone out.
    const [oldest] = this.sockets.keys();
    if (oldest && this.sockets.size >= this.limits.count) this.drop(oldest);

    const timer = setTimeout(() => this.drop(socket), this.limits.time).unref();
    const checkSize = () => socket.bytesRead > this.limits.bytes && this.drop(socket);
    socket.on("data", checkSize);
    socket.once("close", () => this.release(socket));
    this.sockets.set(socket, () => {
      clearTimeout(timer);
      socket.off("data", checkSize);
    });
  }

  /** Lifts the limits from a connection that has shown a paired credential. */
  release(socket: Socket): void {
    this.sockets.get(socket)?.();
    this.sockets.delete(socket);
  }

  private drop(socket: Socket): void {
    this.release(socket);
    socket.destroy();
  }
}
