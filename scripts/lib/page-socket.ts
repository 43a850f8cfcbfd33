import { once } from "node:events";
import { WebSocket } from "ws";
import { sign } from "../../server/home/credentials.ts";
import { InputError, messageOf } from "../../server/protocol/errors.ts";
import { shakeHands } from "../../server/protocol/handshake.ts";
import type { PageApi, PageEvent, PageMethod, PageParams, PageResult } from "../../server/protocol/page-calls.ts";
import { RpcClient } from "../../server/protocol/rpc-client.ts";

type Snapshot = Extract<PageEvent, { event: "snapshot" }>;

interface Reply<M extends PageMethod> {
  result?: PageResult<M>;
  error?: string;
  /** The hub turned the call down as bad input. */
  refused?: boolean;
}

export type PageSocket = Awaited<ReturnType<typeof pageSocket>>;

/** Speaks the page's protocol without a page, with the ticket of `link` or a `credential` from an earlier visit. */
export async function pageSocket(link: string, credential = new URL(link).searchParams.get("ticket") ?? "") {
  const { host, origin } = new URL(link);
  const [id = "", key = ""] = credential.split(".");
  // As in a browser, what awaits one message runs before the next message is heard.
  const socket = new WebSocket(`ws://${host}/page`, { origin, allowSynchronousEvents: false });
  const events: PageEvent[] = [];
  let admit = (_snapshot: Snapshot) => {};
  const rpc = new RpcClient<PageApi, PageEvent>((event) => {
    events.push(event);
    if (event.event === "snapshot") admit(event);
  });
  const snapshot = await new Promise<Snapshot>((resolve, reject) => {
    admit = resolve;
    socket.on("close", (code) => reject(new Error(`closed with ${code}`)));
    socket.on("error", reject);
    shakeHands(socket, { id, nonce: "test", sign: (text) => sign(key, text) }).then((result) => {
      if (result === "trusted") rpc.use(socket);
      // With a wrong key the hub looks like an impostor. A proof is sent all the same, so that its refusal is seen.
      if (result === "impostor") socket.send(JSON.stringify({ proof: sign(key, "") }));
    });
  });
  return {
    socket,
    snapshot,
    events,
    call: <M extends PageMethod>(method: M, params: PageParams<M>): Promise<Reply<M>> =>
      rpc.call(method, params as PageApi[M]["params"]).then(
        (result) => ({ result: result as PageResult<M> }),
        (error) => ({ error: messageOf(error), refused: error instanceof InputError }),
      ),
    async close() {
      socket.close();
      await once(socket, "close");
    },
  };
}
