import type { Option, Picks } from "./option-schemas.ts";

export type { Conditions, Option, Picks, Scalar } from "./option-schemas.ts";

/** A list to choose from: a whole choice request, or one question of a form. */
export interface Picker {
  options: Option[];
  multiple: boolean;
  /** Set when free text is allowed. */
  otherLabel?: string;
  min: number;
  max?: number;
  /** Options that a form's earlier answers hide. */
  hidden?: number[];
}

const RECOMMENDED_SUFFIX = /(?<=\S)\s?[(（[]recommended[)）\]]$/i;

export function shownLabel(option: Option): string {
  return option.label.trim().replace(RECOMMENDED_SUFFIX, "");
}

export function isRecommended(option: Option): boolean {
  return option.recommended === true || RECOMMENDED_SUFFIX.test(option.label.trim());
}

/** Models often add an "Other" of their own. Where free text is allowed, that option is the Other row; else -1. */
export function ownOtherIndex({ options, otherLabel }: Picker): number {
  if (otherLabel === undefined) return -1;
  const plain = (label: string) => label.toLowerCase().replace(/(\.\.\.|…|:| \((please )?specify\))$/, "");
  return options.findIndex((option) => plain(option.label.trim()) === plain(otherLabel));
}

export function pickableCount(picker: Picker): number {
  const addsRow = picker.otherLabel !== undefined && ownOtherIndex(picker) < 0;
  return picker.options.length - (picker.hidden?.length ?? 0) + (addsRow ? 1 : 0);
}

export function pickCount(picks: Picks): number {
  return picks.indices.length + (picks.other === undefined ? 0 : 1);
}

/** What is wrong with these picks, in words for the person. */
export function checkPicks(picker: Picker, picks: Picks): string | undefined {
  const ownOther = ownOtherIndex(picker);
  const offered = picks.indices.every(
    (index) => picker.options[index] && index !== ownOther && !picker.hidden?.includes(index),
  );
  if (!offered || new Set(picks.indices).size < picks.indices.length) return "That option was not offered.";
  if (picks.other !== undefined && picker.otherLabel === undefined) return "This question takes no free text.";
  if (picks.other?.trim() === "") return "Type your answer, or pick another option.";
  const count = pickCount(picks);
  if (!picker.multiple) return count === 1 ? undefined : "Pick one option.";
  if (count < picker.min) return `Pick at least ${picker.min}.`;
  if (picker.max !== undefined && count > picker.max) return `Pick at most ${picker.max}.`;
  return undefined;
}

export function sortedIndices(picks: Picks): number[] {
  return picks.indices.toSorted((a, b) => a - b);
}

/** The labels exactly as sent, in option order, with Other's text last. */
export function pickedLabels(options: Option[], picks: Picks): string[] {
  const labels = sortedIndices(picks).map((index) => options[index]?.label ?? "");
  return picks.other === undefined ? labels : [...labels, picks.other];
}

interface ChoiceLike {
  options: Option[];
  multiple: boolean;
  allow_other: boolean;
  other_label: string;
  min_selections?: number;
  max_selections?: number;
}

export function choicePicker(spec: ChoiceLike): Picker {
  return {
    options: spec.options,
    multiple: spec.multiple,
    otherLabel: spec.allow_other ? spec.other_label : undefined,
    min: spec.min_selections ?? 1,
    max: spec.max_selections,
  };
}
