// The page imports only the types of this file, through picks.ts, so that it loads no zod.

import * as z from "zod";
import { limits } from "./limits.ts";

export const words = z.string().refine((text) => text.trim() !== "", "is empty");

export const scalar = z.union([z.string(), z.number(), z.boolean()]);

/** By question id, the answers that show something. Each question must have one of its answers. */
export const conditions = z.record(z.string(), z.array(scalar));

const option = z.object({
  label: words,
  description: z.string().optional().describe("Markdown: the trade-off"),
  recommended: z.boolean().optional().describe("Shows a badge"),
  preview: z.string().optional().describe("Long Markdown: code, table, ```mermaid, ![](/local.png)"),
  preview_html: z.string().optional().describe("UI mock-up: HTML with inline CSS, no scripts or URLs"),
});

/** A list of options, each with these fields beside those of any option. */
export function optionsWith<Fields extends z.ZodRawShape>(fields: Fields) {
  return z
    .array(option.extend(fields))
    .min(1, "needs at least one option")
    .max(limits.options, "holds more than the limit of 1,000 options");
}

/** In a script's form, an option's `value` is what the answer is, in place of the label. */
export const formOptions = optionsWith({ when: conditions.optional(), value: scalar.optional() });

export const storedOptions = z.array(z.object({ label: z.string() }));

/** `other` is set when Other is picked. */
export const picksSchema = z.object({ indices: z.array(z.int().min(0)), other: z.string().optional() });

export type Scalar = z.infer<typeof scalar>;
export type Conditions = z.infer<typeof conditions>;
export type Option = z.infer<typeof formOptions>[number];
export type Picks = z.infer<typeof picksSchema>;
