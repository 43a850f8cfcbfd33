import type { Option } from "../picks.ts";
import type { Question } from "./schemas.ts";

type Asked = Pick<Question, "type" | "options">;

/** What a text says when it starts with a word for yes or no. */
export function readYesNo(text: string): boolean | undefined {
  const word = /^\W*(yes|true|no|false)\s*($|[,.:;!(–—]|- )/i.exec(text)?.[1]?.toLowerCase();
  return word === undefined ? undefined : word === "yes" || word === "true";
}

/** A label is all of an answer, so its first word says more than an assumption's does. */
function readLabel({ label }: Option): boolean | undefined {
  if (/^\W*(yes|yeah|yep|sure|ok|okay)(?![\w-])/i.test(label)) return true;
  if (/^\W*((no|nope|not|never|do not|don['’]t)(?![\w-])|cancel\W*$)/i.test(label)) return false;
  return readYesNo(label);
}

/** A yes/no question's own two options, the one for `true` first. They are swapped when their words say so. */
export function yesNoOptions({ type, options = [] }: Asked): Option[] | undefined {
  const [first, second] = options;
  if (type !== "yes_no" || !first || !second || options.length > 2) return undefined;
  const [says, secondSays] = [readLabel(first), readLabel(second)];
  const reversed = says !== secondSays && (says === false || secondSays === true);
  return reversed ? [second, first] : [first, second];
}

export function yesNoLabel(question: Asked, value: boolean): string | undefined {
  return yesNoOptions(question)?.[value ? 0 : 1]?.label;
}
