import { OTHER, type PickDraft } from "../../../server/protocol/pick-draft.ts";
import {
  isRecommended,
  type Option,
  ownOtherIndex,
  type Picker,
  type Picks,
  shownLabel,
  sortedIndices,
} from "../../../server/protocol/picks.ts";
import { carries, type TypedText, withoutOuterLines } from "../drafts.ts";
import { listed, quoted } from "../format.ts";

export interface Row extends Option {
  index: number;
  recommended: boolean;
}

export const hasPreview = ({ preview, preview_html }: Option) => Boolean(preview || preview_html);

export function rowsOf(picker: Picker): Row[] {
  const ownOther = ownOtherIndex(picker);
  const rows = picker.options.map((option, index) => ({
    ...option,
    index,
    label: shownLabel(option),
    recommended: isRecommended(option),
  }));
  const hidden = new Set(picker.hidden);
  const offered = rows.filter(({ index }) => !hidden.has(index));
  if (picker.otherLabel === undefined) return offered;
  const other = { ...rows[ownOther], index: OTHER, label: picker.otherLabel, recommended: false };
  return [...offered.filter(({ index }) => index !== ownOther), other];
}

export function withPick(draft: PickDraft, index: number, on: boolean, multiple: boolean): PickDraft {
  const others = multiple ? draft.picked.filter((each) => each !== index) : [];
  return { ...draft, picked: on ? [...others, index] : others };
}

export function picksOf({ picked, otherText }: PickDraft): Picks {
  const other = picked.includes(OTHER) ? withoutOuterLines(otherText) : undefined;
  return { indices: picked.filter((index) => index !== OTHER), other };
}

export function picksInWords({ options }: Picker, picks: Picks): string {
  const labels = sortedIndices(picks).map((index) => shownLabel(options[index] ?? { label: "" }));
  const all = picks.other === undefined ? labels : [...labels, picks.other];
  return listed(all.map((label) => quoted(label))) || "none of them";
}

export function unsentOther(draft: PickDraft, sent: Picks | undefined, name: string): TypedText[] {
  const other = carries(sent?.other, draft.otherText) ? [] : [{ name, text: draft.otherText }];
  return draft.unmatched ? [...other, { name: "your text in the filter", text: draft.unmatched }] : other;
}
