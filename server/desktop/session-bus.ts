import { createConnection } from "node:net";
import * as dbus from "@homebridge/dbus-native";

declare module "@homebridge/dbus-native" {
  export function sessionBus(options: { stream: NodeJS.ReadWriteStream }): MessageBus;
}

export interface BusSignal {
  member?: string;
  body?: unknown[];
}

/** One service on a Linux desktop's session bus. Unlike a command line, a call on the bus is hidden from other users. */
export class BusService {
  private readonly bus: dbus.MessageBus;
  private readonly failed: Promise<never>;

  /** The service's interface has the same name as the service. */
  constructor(
    { DBUS_SESSION_BUS_ADDRESS: address = "" }: NodeJS.ProcessEnv,
    private readonly name: string,
    private readonly path: string,
  ) {
    // The library needs a native module for an abstract socket, which Node can open by itself.
    const [, kind, socket] = /unix:(?:[^;]*,)?(path|abstract)=([^,;]+)/.exec(address) ?? [];
    if (!socket) throw new Error("There is no session bus.");
    const stream = createConnection(`${kind === "abstract" ? "\0" : ""}${decodeURIComponent(socket)}`).unref();
    this.bus = dbus.sessionBus({ stream });
    this.failed = new Promise((_resolve, reject) => this.bus.connection.on("error", reject).on("end", reject));
    this.failed.catch(() => {});
  }

  call(member: string, signature?: string, body?: unknown[]): Promise<unknown> {
    return this.invoke({ destination: this.name, interface: this.name, path: this.path, member, signature, body });
  }

  async onSignal(listener: (signal: BusSignal) => void): Promise<void> {
    this.bus.connection.on("message", listener);
    const name = "org.freedesktop.DBus";
    const bus = { destination: name, interface: name, path: "/org/freedesktop/DBus" };
    await this.invoke({ ...bus, member: "AddMatch", signature: "s", body: [`type='signal',interface='${this.name}'`] });
  }

  close(): void {
    this.bus.connection.stream.destroy();
  }

  private invoke(message: object): Promise<unknown> {
    const reply = new Promise((resolve, reject) => {
      this.bus.invoke(message, (error, value) => (error ? reject(new Error(String(error.message))) : resolve(value)));
    });
    return Promise.race([reply, this.failed]);
  }
}
