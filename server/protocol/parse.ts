import type * as z from "zod";
import { InputError } from "./errors.ts";

const MOST_ISSUES = 5;

function fieldName(path: PropertyKey[]): string {
  const name = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  return name.replace(/^\./, "") || "arguments";
}

function describe(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return "is required";
  if (issue.code === "invalid_type") {
    const expected = issue.expected === "int" ? "whole number" : issue.expected;
    return `must be ${/^[aeiou]/.test(expected) ? "an" : "a"} ${expected}`;
  }
  if (issue.code === "invalid_value") return `must be one of ${issue.values.join(", ")}`;
  if (issue.code === "too_small") return `must be at least ${issue.minimum}`;
  if (issue.code === "too_big") return `must be at most ${issue.maximum}`;
  return "is not valid";
}

/** Validates, or throws an `InputError` that names each field at fault. */
export function parse<T>(schema: z.ZodType<T>, value: unknown): T {
  // Most schemas run only a few times, which is too few to repay compiling them.
  const parsed = schema.safeParse(value, { error: describe, jitless: true });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.slice(0, MOST_ISSUES).map((issue) => `${fieldName(issue.path)} ${issue.message}`);
  throw new InputError(`${faults.join("; ")}.`);
}
