// The x11 package ships no types. These are the parts that popask uses.
declare module "x11" {
  import type { EventEmitter } from "node:events";

  type Callback<T> = (error: Error | null | undefined, value: T) => void;

  export interface ScreenSaver {
    QueryInfo(window: number, callback: Callback<{ idle: number }>): void;
  }

  export interface Client extends EventEmitter {
    require(name: "screen-saver", callback: Callback<ScreenSaver>): void;
    InternAtom(onlyIfExists: boolean, name: string, callback: Callback<number>): void;
    SendClientMessage(destination: number, window: number, type: number, format: 32, data: number[]): void;
    terminate(): void;
  }

  export interface Display {
    client: Client;
    screen: { root: number }[];
  }

  export function createClient(
    options: { display?: string; shm: false; disableBigRequests: true },
    callback: Callback<Display>,
  ): Client;
}
