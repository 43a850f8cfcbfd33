#!/usr/bin/env node

// Clients start this for every session and hooks for every tool call, so it loads nothing until it knows the command.

const [command, ...args] = process.argv.slice(2);

if (command === undefined && !process.stdin.isTTY) {
  // The server is a bundle of its own: a few large files load faster than many shared chunks.
  await import(/* @vite-ignore */ new URL("mcp.js", import.meta.url).href);
} else if (command === "hook" && !args.includes("--help") && !args.includes("-h")) {
  // So is the hook, which runs after every tool call.
  const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
  const { hook }: typeof import("./commands/hook.ts") = require("./hook.cjs");
  await hook(args);
} else {
  const { runCommand } = await import("./commands/index.ts");
  process.exitCode = await runCommand(command, args);
}

export {};
