import * as z from "zod";
import { InputError } from "../errors.ts";
import type { Annotation } from "../result-fields.ts";

const lineNumber = z.int().min(1);

export const annotationsSchema = z
  .array(
    z.object({
      comment: z.string().refine((text) => text.trim() !== "", "is empty"),
      quote: z.string(),
      line: lineNumber,
      end_line: lineNumber,
      file: z.string().optional(),
      side: z.enum(["old", "new"]).optional(),
    }),
  )
  .optional();

/** Refuses a note on a place that the text does not have. Gives `undefined` for no notes. */
export function checkAnnotations(annotations: Annotation[] = [], text: string): Annotation[] | undefined {
  const lineCount = annotations.length > 0 ? text.split(/\r\n?|\n/).length : 0;
  for (const { line, end_line, file, side } of annotations) {
    // Only a hunk's header gives a line a number in a file.
    const exists = side === undefined ? file === undefined && end_line <= lineCount : text.includes("@@");
    if (!exists || end_line < line) throw new InputError("A note is on lines that this request does not have.");
  }
  return annotations.length > 0 ? annotations : undefined;
}
