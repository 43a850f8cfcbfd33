// The entry of a bundle of its own, which load-system.ts loads. The X11 and D-Bus libraries are then shipped once.

export { goToTerminal } from "./go-to-terminal.ts";
export { idleTime } from "./idle-time.ts";
export { notify } from "./notification.ts";
