import { claudeCode } from "./claude-code.ts";
import { codex } from "./codex.ts";
import { gemini } from "./gemini.ts";
import { opencode, opencode2 } from "./opencode.ts";

export const REAL_CLIENTS = { "claude-code": claudeCode, codex, gemini, opencode, opencode2 };

export type ClientName = keyof typeof REAL_CLIENTS;

export const isClientName = (name: string): name is ClientName => Object.hasOwn(REAL_CLIENTS, name);
