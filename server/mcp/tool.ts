import * as z from "zod";
import { type Fields, repair } from "../client/arguments/repair.ts";
import { type PlainSchema, plainSchema } from "../client/arguments/schema.ts";
import type { Caller, CallResult } from "../client/calls.ts";
import type { ToolName } from "../home/settings.ts";
import { parse } from "../protocol/parse.ts";

/** Every tool accepts these, whether or not its schema lists them. */
export const agentArguments = z.object({
  project_directory: z.string().optional(),
  conversation_id: z.string().max(200, "is over 200 characters").optional().describe("Keeps chats apart"),
});

export interface Tool<Input = unknown> {
  name: ToolName;
  description: string;
  /** When to reach for it, for the server's instructions. */
  use: string;
  input: z.ZodType<Input>;
  output?: PlainSchema;
  /** Shown with every refusal. */
  example: Fields;
  /** Turns another tool's way of saying the same into this one's. */
  reshape?(fields: Fields): Fields;
  run(input: Input, caller: Caller): Promise<CallResult>;
}

export function defineTool<Input>(tool: Tool<Input>): Tool<Input> {
  return tool;
}

const schemas = new Map<z.ZodType, PlainSchema>();

export function inputSchema(schema: z.ZodType): PlainSchema {
  const plain = schemas.get(schema) ?? plainSchema(schema);
  schemas.set(schema, plain);
  return plain;
}

/** Repairs, then validates. Throws an `InputError` that names the field. */
export function readArguments<Input>(tool: Tool<Input>, sent: unknown) {
  const own = inputSchema(tool.input);
  const properties = { ...own.properties, ...inputSchema(agentArguments).properties };
  const repaired = repair(sent, { ...own, properties }, tool.reshape);
  return { input: parse(tool.input, repaired), who: parse(agentArguments, repaired) };
}

/** The caller, waiting no longer than `seconds`. */
export function waitingAtMost(caller: Caller, seconds: number | undefined): Caller {
  if (seconds === undefined) return caller;
  return { ...caller, until: Math.min(caller.until ?? Number.MAX_SAFE_INTEGER, Date.now() + seconds * 1000) };
}
