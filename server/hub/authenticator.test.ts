import { EventEmitter } from "node:events";
import { expect, test, vi } from "vitest";
import { Authenticator } from "./authenticator.ts";

test("a fault in a handshake ends that socket alone, and does not tell the page that its token is void", async () => {
  const log = vi.fn();
  const devices = { accepts: () => expect.fail("EACCES") };
  const socket = Object.assign(new EventEmitter(), { close: vi.fn(), terminate: vi.fn() });
  new Authenticator("no-such-home", { secret: "s" }, devices, log).receive(socket, "page", () => {});
  const [listener] = socket.listeners("message");
  await listener(Buffer.from(JSON.stringify({ id: "p-0123456789abcdef", nonce: "n" })));
  expect(socket.terminate).toHaveBeenCalledOnce();
  expect(socket.close).not.toHaveBeenCalled();
  expect(log).toHaveBeenCalledOnce();
});
