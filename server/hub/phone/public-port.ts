import { once } from "node:events";
import type { Server as HttpServer } from "node:http";
import { createServer, type Socket } from "node:net";
import { errorCode } from "../../home/disk.ts";
import { messageOf } from "../../protocol/errors.ts";
import { Strangers } from "./strangers.ts";

/** The second loopback port, which the person's proxy points at. */
export class PublicPort {
  readonly strangers = new Strangers();
  /** Settles once the port listens, or with the reason why it cannot. */
  readonly fault: Promise<string | undefined>;
  private readonly listener = createServer({ allowHalfOpen: true, noDelay: true });
  private readonly sockets = new Set<Socket>();

  constructor(
    readonly origin: string,
    readonly port: number,
    buildServer: (port: PublicPort) => HttpServer,
  ) {
    this.fault = this.listen(buildServer).then(
      () => undefined,
      (error) => {
        const cause = errorCode(error) === "EADDRINUSE" ? "is taken by another program" : messageOf(error);
        return `POPASK_PUBLIC_PORT ${port} ${cause}.`;
      },
    );
  }

  get isListening(): boolean {
    return this.listener.listening;
  }

  async close(): Promise<void> {
    await this.fault;
    this.listener.close();
    for (const socket of this.sockets) socket.destroy();
  }

  private async listen(buildServer: (port: PublicPort) => HttpServer): Promise<void> {
    const server = buildServer(this);
    this.listener.on("connection", (socket) => {
      socket.on("error", () => socket.destroy());
      socket.on("close", () => this.sockets.delete(socket));
      this.sockets.add(socket);
      server.emit("connection", socket);
      this.strangers.add(socket);
    });
    // A failure to accept one connection must not end the hub.
    this.listener.on("error", () => {});
    await once(this.listener.listen({ host: "127.0.0.1", port: this.port, exclusive: true }), "listening");
  }
}
