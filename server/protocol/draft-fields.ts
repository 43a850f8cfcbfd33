import type { Draft } from "./records.ts";

// Browsers send the hub only the fields of a draft that they changed, so an edit to one never touches another.
// A field's name says where it goes: `comments`, `files/ID`, a form's `value/3`, a review's `value.notes/ID`.

export const FIELD_NAME = /^(comments|(files|replaced)\/.+|value(\/\d{1,4})?|value\.[a-z]+(\/.*)?)$/is;

/** The new content of fields, by name. `null` empties a field. */
export type Changes = [field: string, content: unknown][];

export const EMPTY_DRAFT: Draft = { comments: "", files: [] };

function fieldsOf({ comments, files, replaced = [], value }: Draft): Map<string, unknown> {
  const fields = new Map<string, unknown>();
  const add = (name: string, content: unknown) => {
    if (Array.isArray(content)) for (const item of content) fields.set(`${name}/${item?.id ?? item}`, item);
    else if (content !== undefined && content !== null) fields.set(name, content);
  };
  add("comments", comments || undefined);
  add("files", files);
  add("replaced", replaced);
  // A form has an entry for each question. A list's picks and its Other text are one answer, and so one field.
  if (Array.isArray(value)) for (const [index, entry] of value.entries()) add(`value/${index}`, entry);
  else if (typeof value !== "object" || value === null || "picked" in value) add("value", value);
  else for (const [name, part] of Object.entries(value)) add(`value.${name}`, part);
  return fields;
}

function draftOf(fields: Map<string, unknown>): Draft {
  const [ofDraft, ofValue] = [new Map<string, unknown>(), new Map<string, unknown>()];
  const entries: unknown[] = [];
  for (const [field, content] of fields) {
    const [path = "", item] = field.split("/");
    const [parts, name] = path.startsWith("value.") ? [ofValue, path.slice("value.".length)] : [ofDraft, path];
    if (item === undefined) parts.set(name, content);
    else if (path === "value") entries[Number(item)] = content;
    else parts.set(name, [parts.get(name) ?? [], content].flat());
  }
  const draft: Draft = { ...EMPTY_DRAFT, ...Object.fromEntries(ofDraft) };
  if (entries.length > 0) draft.value = Array.from(entries, (entry) => entry ?? null);
  if (ofValue.size > 0) draft.value = Object.fromEntries(ofValue);
  return draft;
}

export function contentOf(draft: Draft, field: string): unknown {
  return fieldsOf(draft).get(field) ?? null;
}

export function changesBetween(before: Draft, after: Draft): Changes {
  const [from, to] = [fieldsOf(before), fieldsOf(after)];
  const differs = (a: unknown, b: unknown) => a !== b && JSON.stringify(a) !== JSON.stringify(b);
  const changed = [...new Set([...from.keys(), ...to.keys()])].filter((name) => differs(from.get(name), to.get(name)));
  return changed.map((field) => [field, to.get(field) ?? null]);
}

export function withChanges(draft: Draft, changes: Changes): Draft {
  const fields = fieldsOf(draft);
  for (const [field, content] of changes) {
    if (content === null) fields.delete(field);
    else fields.set(field, content);
  }
  return draftOf(fields);
}
