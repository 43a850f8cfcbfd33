import { readlink } from "node:fs/promises";
import { basename } from "node:path";
import { outputOf } from "../../desktop/system-scripts.ts";
import type { Session } from "../../protocol/session.ts";

/** Starts a turn in a running Codex. The program that runs the session is used where the system names it. */
export async function queue(text: string, { pid, hostId }: Session): Promise<void> {
  const running = await readlink(`/proc/${pid}/exe`).catch(() => "");
  const program = basename(running) === "codex" ? running : "codex";
  if (!/^\w[\w-]*$/.test(hostId)) throw new Error("Codex gave a session id that is not safe to pass to a command.");
  await outputOf(program, ["queue", "--thread", hostId, "--message", text]);
}
