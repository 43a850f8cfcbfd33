import type { WebSocket } from "ws";

/** Ends a socket whose other end has stopped answering pings, while `matters` says that anyone would care. */
export function dropWhenSilent(socket: WebSocket, interval: number, matters = () => true): void {
  let answered = true;
  const timer = setInterval(() => {
    if (!matters()) return;
    if (!answered) return socket.terminate();
    answered = false;
    socket.ping();
  }, interval).unref();
  socket.on("pong", () => {
    answered = true;
  });
  socket.on("close", () => clearInterval(timer));
}
