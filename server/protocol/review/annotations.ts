import * as z from "zod";
import { isOnWholeFile } from "../annotation-text.ts";
import { InputError } from "../errors.ts";
import { words } from "../option-schemas.ts";
import type { Annotation } from "../result-fields.ts";

const lineNumber = z.int().min(1);

export const annotationsSchema = z
  .array(
    z.object({
      comment: words,
      quote: z.string(),
      line: lineNumber.optional(),
      end_line: lineNumber.optional(),
      file: z.string().optional(),
      side: z.enum(["old", "new"]).optional(),
    }),
  )
  .optional();

/**
 * Refuses a note on a place that the text does not have. Gives `undefined` for no notes. With `hasFiles`, the person was
 * also shown files beyond the text.
 */
export function checkAnnotations(notes: Annotation[] = [], text: string, hasFiles = false): Annotation[] | undefined {
  const lineCount = notes.length > 0 ? text.split(/\r\n?|\n/).length : 0;
  const exists = ({ line, end_line, file, side }: Annotation) => {
    if (isOnWholeFile({ file, side })) return line === undefined && end_line === undefined;
    if (line === undefined || end_line === undefined || end_line < line) return false;
    // Only a hunk's header gives a line a number in a file.
    return side === undefined ? end_line <= lineCount : hasFiles || text.includes("@@");
  };
  if (!notes.every(exists)) throw new InputError("A note is on lines that this request does not have.");
  return notes.length > 0 ? notes : undefined;
}
