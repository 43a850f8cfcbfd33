import { InputError } from "../../protocol/errors.ts";
import type { PlainSchema } from "./schema.ts";

export type Fields = Record<string, unknown>;

/** Other names that models use for a field, best first. One that is a field of the same object is never taken. */
export const ALIASES: Record<string, string[]> = {
  title: ["question", "prompt", "message", "header"],
  question: ["prompt", "text", "label", "title"],
  description: ["context", "details", "detail", "hint", "question", "prompt", "message", "text"],
  questions: ["fields"],
  label: ["title", "name", "text", "option", "answer", "value"],
  preview: ["markdown"],
  initial: ["initial_value"],
  recommended: ["is_recommended"],
  allow_other: ["allow_custom", "allow_free_text", "allow_freeform", "allow_freeform_input", "custom", "is_other"],
  body: ["text", "content"],
  summary: ["message", "prompt", "text"],
  id: ["action_id", "request_id"],
  timeout_s: ["timeout", "timeout_seconds"],
  timeout: ["timeout_s", "timeout_seconds"],
};

/** Other words for the value of an enumeration. */
const SYNONYMS: Record<string, string[]> = {
  yes_no: ["boolean", "bool", "confirm"],
  choice: ["select", "single", "single_choice", "single_select", "radio"],
  multi_choice: ["multi", "multi_select", "checkbox", "checkboxes"],
  text: ["string", "plain", "plain_text", "textarea"],
  secret: ["password"],
  number: ["float", "numeric"],
  markdown: ["md"],
  diff: ["patch"],
  execute_failed: ["failed"],
  withdrawn: ["withdraw"],
};

const WRAPPERS = ["arguments", "args", "input", "parameters", "params"];
const DEEPEST = 100;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const isAbsent = (value: unknown) =>
  value === undefined || value === null || (typeof value === "string" && !value.trim());

/** `allowOther`, `allow-other` and `allow_other` are one name. */
const plain = (name: string) => name.toLowerCase().replace(/[\s_/-]/g, "");

/** The value in JSON text, however many times it was encoded. Anything else is returned as it is. */
export function decoded(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*["[{]/.test(value)) return value;
  try {
    return decoded(JSON.parse(value));
  } catch {
    return value;
  }
}

export function field(fields: Fields, ...names: string[]): unknown {
  const key = keyOf(fields, names);
  return key === undefined ? undefined : fields[key];
}

function keyOf(fields: Fields, names: string[]): string | undefined {
  const keys = Object.keys(fields).filter((key) => !isAbsent(fields[key]));
  const matches = names.flatMap((name) =>
    keys.includes(name) ? name : keys.filter((key) => plain(key) === plain(name)),
  );
  return matches[0];
}

export function asBoolean(value: unknown): unknown {
  if (typeof value !== "string" && typeof value !== "number") return value;
  const word = String(value).trim().toLowerCase();
  if (["true", "yes", "1"].includes(word)) return true;
  return ["false", "no", "0"].includes(word) ? false : value;
}

function asNumber(value: unknown): unknown {
  return typeof value === "string" && /^\s*-?\d+(\.\d+)?\s*$/.test(value) ? Number(value) : value;
}

function asMember(value: string, members: string[]): string {
  const names = (member: string) => [member, ...(SYNONYMS[member] ?? [])].map(plain);
  return members.find((member) => names(member).includes(plain(value))) ?? value;
}

function asObject(value: unknown, { properties = {}, required = [] }: PlainSchema): unknown {
  if (!isFields(value)) return value;
  const known = Object.keys(properties).map(plain);
  const spare = Object.fromEntries(Object.entries(value).filter(([key]) => !known.includes(plain(key))));
  const repaired: Fields = {};
  for (const [name, schema] of Object.entries(properties)) {
    const ownKey = keyOf(value, [name]);
    const aliasKey = ownKey === undefined ? keyOf(spare, ALIASES[name] ?? []) : undefined;
    const key = ownKey ?? aliasKey;
    if (aliasKey !== undefined) delete spare[aliasKey];
    const takesAnything = !schema.type && !schema.anyOf;
    if (key !== undefined) repaired[name] = fit(value[key], schema);
    else if (takesAnything || (required.includes(name) && typeof value[name] === "string"))
      repaired[name] = value[name];
  }
  return repaired;
}

/** A bare word in a list of objects is the object's one required field: an option's label, a question's text. */
function asItem(value: unknown, schema: PlainSchema): unknown {
  const [main] = schema.required ?? [];
  const inner = decoded(value);
  const isWord = ["string", "number", "boolean"].includes(typeof value);
  const isEncodedItem = main !== undefined && isFields(inner) && Object.hasOwn(inner, main);
  return fit(main !== undefined && isWord && !isEncodedItem ? { [main]: value } : value, schema);
}

/** A list of plain texts as Python prints it. */
function fromPython(value: unknown): unknown {
  const isList = typeof value === "string" && /^\['[^'\\]*'(, ?'[^'\\]*')+\]$/.test(value.trim());
  return isList ? [...value.matchAll(/'([^']*)'/g)].map(([, text]) => text) : value;
}

/** A list whose only item is the real list, often as JSON text. */
export function unnested(list: unknown[]): unknown[] {
  const inner = list.length === 1 ? fromPython(decoded(list[0])) : undefined;
  return Array.isArray(inner) && inner.length > 0 ? inner : list;
}

function fit(value: unknown, schema: PlainSchema): unknown {
  if (schema.type === "object") return asObject(decoded(value), schema);
  if (schema.type === "boolean") return asBoolean(value);
  if (schema.type === "number" || schema.type === "integer" || schema.anyOf) return asNumber(value);
  if (schema.type === "array") {
    const list = decoded(value);
    if (!Array.isArray(list) && !isFields(list)) return value;
    const items = Array.isArray(list) ? list : [list];
    return (schema.items?.type === "object" ? unnested(items) : items).map((item) => asItem(item, schema.items ?? {}));
  }
  if (schema.type !== "string") return value;
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  return schema.enum && typeof value === "string" ? asMember(value, schema.enum) : value;
}

function checkDepth(value: unknown): void {
  let level = [value];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > DEEPEST) throw new InputError(`arguments are nested more than ${DEEPEST} deep.`);
    level = level.flatMap((each) => (typeof each === "object" && each !== null ? Object.values(each) : []));
  }
}

/** A model that forgets a closing quote leaves the rest of its arguments inside a list's text. */
function withSwallowed(fields: Fields): Fields {
  for (const name of ["options", "choices", "questions"]) {
    const text = fields[name];
    if (typeof text !== "string" || !text.trimStart().startsWith("[") || decoded(text) !== text) continue;
    const whole = [`{"${name}":${text}}`, `{"${name}":${text}`, `{"${name}":${text}"}`].map(decoded).find(isFields);
    if (whole) return { ...whole, ...fields, [name]: whole[name] };
  }
  return fields;
}

function unwrapped(value: unknown): Fields {
  const fields = decoded(value ?? {});
  if (!isFields(fields)) throw new InputError("arguments must be an object.");
  const [key = "", ...others] = Object.keys(fields);
  const inner = WRAPPERS.includes(key) && others.length === 0 ? decoded(fields[key]) : undefined;
  return withSwallowed(isFields(inner) ? inner : fields);
}

/**
 * Reads arguments as models send them. It changes only what can mean one thing, and leaves the rest for validation to
 * refuse by name. Fields that the schema does not have are dropped, so none can supply an answer.
 */
export function repair(value: unknown, schema: PlainSchema, reshape = (fields: Fields) => fields): unknown {
  const repaired = asObject(reshape(unwrapped(value)), schema);
  checkDepth(repaired);
  return repaired;
}
