import { decoded, isFields } from "../asker/arguments/repair.ts";
import { InputError } from "../protocol/errors.ts";
import { isScalar } from "../protocol/form/plain-values.ts";
import type { Option } from "../protocol/picks.ts";

/** Reading a tool's arguments keeps only the tool's fields. This puts each option's `value` back. */
export function withValues<Read extends Pick<Option, "label">>(read: Read[], sent: unknown, place = "") {
  const options = decoded(sent);
  return read.map((option, index): Read & Pick<Option, "value"> => {
    const own: unknown = Array.isArray(options) ? options[index] : undefined;
    const value = isFields(own) ? own.value : undefined;
    if (value === undefined || value === null) return option;
    if (isScalar(value)) return { ...option, value };
    throw new InputError(`${place}options[${index}].value must be a string, a number or a boolean.`);
  });
}
