import {
  isRecommended,
  ownOtherIndex,
  type Picker,
  type Picks,
  shownLabel,
} from "../../../server/protocol/checks/picks.ts";

/** The Other row's place among option indices. */
export const OTHER = -1;

/** What is ticked, with Other's text kept whether or not Other is. */
export interface PickDraft {
  picked: number[];
  otherText: string;
}

export const NO_PICKS: PickDraft = { picked: [], otherText: "" };

export interface Row {
  index: number;
  label: string;
  recommended: boolean;
  description?: string;
  preview?: string;
  searchText: string;
}

/** Lower case without accents, so that "cafe" finds "Café". */
function searchable(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}

export function rowsOf(picker: Picker): Row[] {
  const ownOther = ownOtherIndex(picker);
  const rows = picker.options.map((option, index) => ({
    ...option,
    index,
    label: shownLabel(option),
    recommended: isRecommended(option),
    searchText: searchable(`${option.label}\n${option.description ?? ""}`),
  }));
  if (picker.otherLabel === undefined) return rows;
  const other = { ...rows[ownOther], index: OTHER, label: picker.otherLabel, recommended: false, searchText: "" };
  return [...rows.filter(({ index }) => index !== ownOther), other];
}

/** Other is always there, since nothing matching is when it is needed most. */
export function matching(rows: Row[], filter: string): Row[] {
  const words = searchable(filter).split(/\s+/).filter(Boolean);
  return rows.filter(({ index, searchText }) => index === OTHER || words.every((word) => searchText.includes(word)));
}

export function withPick(draft: PickDraft, index: number, on: boolean, multiple: boolean): PickDraft {
  const others = multiple ? draft.picked.filter((each) => each !== index) : [];
  return { ...draft, picked: on ? [...others, index] : others };
}

export function picksOf({ picked, otherText }: PickDraft): Picks {
  return { indices: picked.filter((index) => index !== OTHER), other: picked.includes(OTHER) ? otherText : undefined };
}
