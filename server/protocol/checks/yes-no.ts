import type { Option } from "./picks.ts";

interface Asked {
  type: string;
  options?: Option[];
}

/** What a text says when it starts with a word for yes or no. */
export function readYesNo(text: string): boolean | undefined {
  const word = /^\W*(yes|true|no|false)\s*($|[,.:;!(–—]|- )/i.exec(text)?.[1]?.toLowerCase();
  return word === undefined ? undefined : word === "yes" || word === "true";
}

/** A yes/no question's own two options, the one for `true` first. They are swapped when their words say so. */
export function yesNoOptions({ type, options = [] }: Asked): Option[] | undefined {
  const [first, second] = options;
  if (type !== "yes_no" || !first || !second || options.length > 2) return undefined;
  const reversed = readYesNo(first.label) === false || readYesNo(second.label) === true;
  return reversed ? [second, first] : [first, second];
}

export function yesNoLabel(question: Asked, value: boolean): string | undefined {
  return yesNoOptions(question)?.[value ? 0 : 1]?.label;
}
