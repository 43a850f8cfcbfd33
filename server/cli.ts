#!/usr/bin/env node

// Clients start this for every session and hooks for every tool call, so it loads nothing until it knows the command.

const [command, ...args] = process.argv.slice(2);
const requireBundle = (file: string) => process.getBuiltinModule("node:module").createRequire(import.meta.url)(file);
const runAsUsual = async () => (await import("./commands/index.ts")).runCommand(command, args);

if (command === undefined && !process.stdin.isTTY) {
  // The server is a bundle of its own: a few large files load faster than many shared chunks.
  await import(/* @vite-ignore */ new URL("mcp.js", import.meta.url).href);
} else if (command === "hook" && !args.includes("--help") && !args.includes("-h")) {
  // So is the hook, which runs after every tool call.
  const { hook }: typeof import("./commands/hook.ts") = requireBundle("./hook.cjs");
  await hook(args);
} else if (command === "status" && args.every((flag) => flag === "--json")) {
  // And so is the status, which a status bar asks for every second. The usual way in is what explains a fault.
  const { run }: typeof import("./commands/status.ts") = requireBundle("./status.cjs");
  process.exitCode = await run(args).then(() => 0, runAsUsual);
} else {
  process.exitCode = await runAsUsual();
}

export {};
