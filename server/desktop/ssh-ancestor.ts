import { readFileSync } from "node:fs";

/**
 * Whether the nearest ancestor that shows where the person is was started over SSH. Many clients strip the variables
 * that would say so from an MCP server's own environment. Only Linux shows another process's.
 */
export function hasSshAncestor(pid = process.ppid): boolean {
  try {
    const variables = readFileSync(`/proc/${pid}/environ`, "utf8");
    if (/(^|\0)SSH_(CONNECTION|CLIENT|TTY)=[^\0]/.test(variables)) return true;
    if (/(^|\0)(WAYLAND_)?DISPLAY=[^\0]/.test(variables)) return false;
    const [, parent] = /^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8")) ?? [];
    return hasSshAncestor(Number(parent));
  } catch {
    // The walk has reached the first process, or another user's.
    return false;
  }
}
