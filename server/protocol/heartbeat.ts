import type { WebSocket } from "ws";

/** Ends a socket whose other end has stopped answering pings. */
export function dropWhenSilent(socket: WebSocket, interval: number): void {
  let answered = true;
  const timer = setInterval(() => {
    if (!answered) return socket.terminate();
    answered = false;
    socket.ping();
  }, interval).unref();
  socket.on("pong", () => {
    answered = true;
  });
  socket.on("close", () => clearInterval(timer));
}
