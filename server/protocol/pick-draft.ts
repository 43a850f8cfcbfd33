import { type Picker, shownLabel } from "./picks.ts";

/** The Other row's place among option indices. */
export const OTHER = -1;

/** What is picked in a list that has not been sent yet. Other's text is kept whether or not Other is picked. */
export interface PickDraft {
  picked: number[];
  otherText: string;
  /** Text in a long list's filter that matches no option. It was probably meant as a comment. */
  unmatched?: string;
}

export const NO_PICKS: PickDraft = { picked: [], otherText: "" };

/** The place of the only option with this label, whatever its case. */
export function indexOfLabel({ options }: Pick<Picker, "options">, label: string): number | undefined {
  const plain = (text: string) => shownLabel({ label: text }).toLowerCase();
  const matches = options.flatMap((option, index) => (plain(option.label) === plain(label) ? [index] : []));
  return matches.length === 1 ? matches[0] : undefined;
}

/** Moves a draft to a list with other options. Picks follow their labels, and Other's text is always kept. */
export function movePicks({ picked, ...texts }: PickDraft, from: Picker, to: Picker): PickDraft {
  const moved = picked.flatMap((index) => {
    if (index === OTHER) return to.otherLabel === undefined ? [] : [OTHER];
    const label = from.options[index]?.label ?? "";
    return to.options[index]?.label === label ? [index] : (indexOfLabel(to, label) ?? []);
  });
  return { picked: to.multiple || moved.length === 1 ? [...new Set(moved)] : [], ...texts };
}
