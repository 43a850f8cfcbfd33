import { once } from "node:events";
import { connect, type Socket } from "node:net";
import type { WebSocket } from "ws";
import { ASKER_ID, askerKey, sign } from "../home/credentials.ts";
import { errorCode, newId } from "../home/disk.ts";
import type { Endpoint } from "../home/endpoint.ts";
import type { Build } from "../home/package.ts";
import { shakeHands } from "../protocol/handshake.ts";
import { SECOND } from "../protocol/limits.ts";

export interface Reached {
  socket: WebSocket;
  /** Lets the process exit though the socket is open. */
  unref(): void;
  endpoint: Endpoint;
  hub: Build & { pid: number };
}

/** `dropped` may be a hub that was killed just now, or a stranger that hangs up. `silent` may be a hub that is stalled. */
export type Unreached = "nobody" | "stranger" | "dropped" | "silent";

const SILENCE = 5 * SECOND;
const CONNECTS_WITHIN = SECOND / 2;

function unreached(error: unknown): Unreached {
  const code = errorCode(error);
  if (code === "ECONNREFUSED") return "nobody";
  return code === "ECONNRESET" || code === "EPIPE" ? "dropped" : "stranger";
}

/** Loading ws takes a while. When nobody listens, that time is better spent with a hub starting. */
async function isRefused(port: number): Promise<boolean> {
  const probe = connect({ host: "127.0.0.1", port });
  const signal = AbortSignal.timeout(CONNECTS_WITHIN);
  const fault = await once(probe, "connect", { signal }).then(() => undefined, unreached);
  // After a stall of this process, the timer fires before the connection is noticed.
  if (signal.aborted) await once(probe, "connect", { signal: AbortSignal.timeout(50) }).catch(() => {});
  // The system accepts for any listener, even a stalled one. Under WSL's mirrored networking a closed port just hangs.
  const hangs = signal.aborted && probe.connecting;
  probe.destroy();
  return fault === "nobody" || hangs;
}

/** Connects, and trusts the other end only once it has answered a challenge. Until then it is sent nothing else. */
export async function dial(endpoint: Endpoint, patience = SILENCE): Promise<Reached | Unreached> {
  if (await isRefused(endpoint.port)) return "nobody";
  const { WebSocket } = await import("ws");
  const socket = new WebSocket(`ws://127.0.0.1:${endpoint.port}/asker`, { perMessageDeflate: false });
  const key = askerKey(endpoint);
  let tcp: Socket | undefined;
  socket.once("upgrade", (response) => {
    tcp = response.socket;
  });

  return new Promise((resolve) => {
    const giveUp = (why: Unreached) => {
      clearTimeout(timer);
      resolve(why);
      socket.terminate();
    };
    const timer = setTimeout(() => giveUp("silent"), patience);
    socket.on("close", () => giveUp("dropped"));
    socket.on("error", (error) => giveUp(unreached(error)));

    shakeHands(socket, { id: ASKER_ID, nonce: newId("", 16), sign: (text) => sign(key, text) }).then((result) => {
      if (result !== "trusted") return giveUp(result === "impostor" ? "stranger" : "dropped");
      // A hub's first words to an asker say which build it is.
      socket.once("message", (greeting) => {
        clearTimeout(timer);
        resolve({ socket, endpoint, unref: () => tcp?.unref(), hub: JSON.parse(String(greeting)) });
      });
    });
  });
}
