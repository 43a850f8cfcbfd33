import type { Terminal } from "../protocol/session.ts";

/** The terminal that a process with this environment runs in. Only values of the expected form are taken. */
export function terminalIn(env: NodeJS.ProcessEnv): Terminal | undefined {
  const [socket] = env.TMUX?.split(",") ?? [];
  const pane = env.TMUX_PANE ?? "";
  const tmux = socket?.startsWith("/") && /^%\d+$/.test(pane) ? { socket, pane } : undefined;
  // Inside tmux, WINDOWID names the window in which the tmux server once started.
  const window = !tmux && env.DISPLAY && /^[1-9]\d*$/.test(env.WINDOWID ?? "") ? Number(env.WINDOWID) : undefined;
  const app = /^\w[\w.-]*$/.exec(env.__CFBundleIdentifier ?? "")?.[0];
  return tmux || window || app ? { tmux, window, app } : undefined;
}
