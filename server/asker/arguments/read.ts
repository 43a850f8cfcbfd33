import * as z from "zod";
import { parse } from "../../protocol/parse.ts";
import type { Submission } from "../calls.ts";
import { withProseUnescaped } from "./double-escapes.ts";
import { type Fields, repair } from "./repair.ts";
import { type PlainSchema, plainSchema } from "./schema.ts";

/** Every tool accepts these, whether or not its schema lists them. */
export const agentArguments = z.object({
  project_directory: z.string().optional(),
  conversation_id: z.string().max(200, "is over 200 characters").optional().describe("Keeps chats apart"),
});

export interface ArgumentRules<Input = unknown> {
  input: z.ZodType<Input>;
  /** Turns another tool's way of saying the same into this one's. */
  reshape?(fields: Fields): Fields;
}

/** How one way of asking reads its arguments, the same for a model and a script. */
export interface RequestArguments<Input = unknown> extends ArgumentRules<Input> {
  submission(input: Input): Submission;
}

export function defineRequestArguments<Input>(rules: RequestArguments<Input>): RequestArguments<Input> {
  return rules;
}

const schemas = new Map<z.ZodType, PlainSchema>();

export function inputSchema(schema: z.ZodType): PlainSchema {
  const plain = schemas.get(schema) ?? plainSchema(schema);
  schemas.set(schema, plain);
  return plain;
}

/** Repairs, then validates. Throws an `InputError` that names the field. A script's backslashes are always meant. */
export function readArguments<Input>(rules: ArgumentRules<Input>, sent: unknown, { fromModel = false } = {}) {
  const own = inputSchema(rules.input);
  const properties = { ...own.properties, ...inputSchema(agentArguments).properties };
  const repaired = repair(sent, { ...own, properties }, rules.reshape);
  const fields = fromModel ? withProseUnescaped(repaired, own) : repaired;
  return { input: parse(rules.input, fields), who: parse(agentArguments, repaired) };
}
