import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { type ClientHttp2Session, type ClientHttp2Stream, connect } from "node:http2";
import { Duplex } from "node:stream";
import { type ToDesktop, type ToFarHub, toDesktopSchema } from "../protocol/link.ts";
import { onMessage, PING_EVERY, SESSION_WINDOW, SETTINGS, type StreamPath, sendMessage } from "./pipe.ts";

const WINDOW_TICKET = /^w-[0-9a-z]{1,10}-[0-9a-f]{12}\.[0-9a-f]{32}$/;

/** The desktop's end of one run of the command that reaches a far machine. */
export class Link {
  readonly ended: Promise<void>;
  private readonly session: ClientHttp2Session;
  private readonly messages: Duplex;

  constructor(child: ChildProcessWithoutNullStreams, receive: (message: ToDesktop) => void) {
    const pipe = Duplex.from({ readable: child.stdout, writable: child.stdin });
    this.session = connect("http://far", { settings: SETTINGS, createConnection: () => pipe });
    this.session.once("connect", () => this.session.setLocalWindowSize(SESSION_WINDOW));
    this.messages = this.open("/messages");
    onMessage(this.messages, toDesktopSchema, receive);
    this.ended = new Promise((resolve) => {
      let heard = true;
      const end = () => {
        clearInterval(timer);
        this.session.destroy();
        pipe.destroy();
        child.kill();
        resolve();
      };
      // After a sleep or a change of network, the command may not notice for many minutes that its connection is dead.
      const timer = setInterval(() => {
        if (!heard || !this.isUp) return end();
        heard = false;
        this.session.ping(() => {});
      }, PING_EVERY);
      child.stdout.on("data", () => {
        heard = true;
      });
      for (const part of [this.session, this.messages, pipe, child]) part.on("error", end).on("close", end);
      child.on("exit", end);
    });
  }

  get isUp(): boolean {
    return !this.session.closed && !this.session.destroyed;
  }

  open(path: StreamPath): ClientHttp2Stream {
    const stream = this.session.request({ ":method": "POST", ":path": path });
    return stream.on("error", () => stream.destroy());
  }

  send(message: ToFarHub): void {
    sendMessage(this.messages, message);
  }

  /** The only text of the far machine's that goes into a browser's command line, so its form is checked. */
  async ticket(): Promise<string> {
    const [{ ticket }] = await once(this.open("/ticket").end(), "response", {
      signal: AbortSignal.timeout(PING_EVERY),
    });
    if (!WINDOW_TICKET.test(ticket)) throw new Error("The far machine sent no ticket.");
    return ticket;
  }
}
