import { execFile } from "node:child_process";
import { win32 } from "node:path";
import { SECOND } from "../protocol/limits.ts";
import type { Machine } from "./machine.ts";

const PATIENCE = 10 * SECOND;

/** Runs a program with no shell and returns what it printed. */
export function outputOf(program: string, args: string[], input = ""): Promise<string> {
  return new Promise((resolve, reject) => {
    const options = { timeout: PATIENCE, windowsHide: true };
    const child = execFile(program, args, options, (error, stdout) => (error ? reject(error) : resolve(stdout)));
    // A program may exit without reading its input, and only its exit code says whether it failed.
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** Whether the person's desktop is Windows, as it also is for a Linux process under WSL. */
export const hasWindowsDesktop = ({ platform, isWsl }: Machine) => platform === "win32" || isWsl;

/** Runs one of popask's fixed scripts. Any text for it goes in `input`, so that it is never read as code. */
export function runPowerShell({ isWsl, env }: Machine, script: string, input?: string): Promise<string> {
  const program = isWsl
    ? "/mnt/c/Windows/System32/WindowsPowerShell/v1.0/powershell.exe"
    : win32.join(env.SystemRoot ?? "C:\\Windows", "System32", "WindowsPowerShell", "v1.0", "powershell.exe");
  const encoded = Buffer.from(script, "utf16le").toString("base64");
  return outputOf(program, ["-NoProfile", "-NonInteractive", "-EncodedCommand", encoded], input);
}
