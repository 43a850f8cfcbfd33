import { OTHER } from "../../../server/protocol/pick-draft.ts";
import { isTextField } from "../arming.ts";
import { quoted } from "../format.ts";
import { altKey, type Bindings, type KeyBinding, TEXT, type TextField } from "../keyboard.ts";
import type { Row } from "./rows.ts";

export const STEPS: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** A list as its keys see it. */
export interface KeyTarget {
  /** The rows that the filter lets through, in the order shown. */
  shown: Row[];
  active: number;
  multiple: boolean;
  hasFilter: boolean;
  filter: string;
  hasOtherText: boolean;
  typeOther(text: string): void;
  isPicked(index: number): boolean;
  /** Moves the keyboard to a row, and picks or unpicks it if told to. */
  goTo(index: number, pick?: boolean): void;
  clearFilter(): void;
  filterBox(): TextField | null;
  otherBox(): TextField | null;
  pickRecommended?(): void;
  explain?(): void;
  /** In a form, moves to the next question. Without it, Enter on a picked row sends. */
  next?(): void;
}

export const pickVerb = ({ multiple }: KeyTarget) => (multiple ? "tick" : "pick");

export function pickRow(list: KeyTarget, index: number, pick = true): void {
  list.goTo(index, pick);
  if (pick && index === OTHER) list.otherBox()?.focus();
}

function moveBinding({ shown, active, multiple, goTo }: KeyTarget): KeyBinding {
  const from = shown.findIndex(({ index }) => index === active);
  const run = ({ key }: KeyboardEvent) => {
    const row = shown.at(key === "Home" ? 0 : key === "End" ? -1 : (from + (STEPS[key] ?? 0)) % shown.length);
    if (row) goTo(row.index, multiple ? undefined : true);
  };
  return { keys: [...Object.keys(STEPS), "Home", "End"], hint: ["↑↓", multiple ? "move" : "choose"], run };
}

function enterBinding(list: KeyTarget): KeyBinding {
  const { active, next } = list;
  const keys = ["Enter"];
  const run = () => pickRow(list, active);
  if (active === OTHER && !list.hasOtherText) return { keys, hint: ["Enter", "type your answer"], run };
  if (!list.isPicked(active)) return { keys, hint: ["Enter", pickVerb(list)], run };
  return next ? { keys, hint: ["Enter", "next"], run: next } : { keys, hint: ["Enter", "send"], submits: true };
}

/** Among labels such as 18, 20 and 22, a digit is the start of a label and not a place in the list. */
export function digitsPick(rows: Row[]): boolean {
  return rows.every(({ label }, place) => Number(/^\d+/.exec(label) ?? place + 1) === place + 1);
}

/** What a character does outside any box. On the Other row and in a long list, a digit is text too. */
function characterBinding(list: KeyTarget): KeyBinding | false {
  const { shown, multiple } = list;
  if (list.active === OTHER) return { keys: [TEXT], typeInto: list.otherBox };
  const run = ({ key }: KeyboardEvent) => {
    const row = shown[Number(key) - 1];
    if (row) pickRow(list, row.index, !multiple || !list.isPicked(row.index));
  };
  return !list.hasFilter && digitsPick(shown) && { keys: shown.map((_row, place) => String(place + 1)), run };
}

export function listBindings(list: KeyTarget, focused: Element): Bindings {
  const { explain, pickRecommended } = list;
  // While the focus is in a text box, only the hint can show which option would be explained.
  const activeLabel = list.shown.find(({ index }) => index === list.active)?.label ?? "";
  const explains = isTextField(focused) ? `explain ${quoted(activeLabel, 12)}` : "explain";
  const shortcuts = [
    explain && list.active !== OTHER && { ...altKey("E", explains), sends: true, run: explain },
    pickRecommended && { keys: ["Alt+R"], run: pickRecommended },
  ];
  if (focused === list.otherBox()) return [{ keys: ["Escape"], run: () => list.goTo(OTHER) }, ...shortcuts];
  if (isTextField(focused)) return shortcuts;
  const onRow = focused.matches(".option input");
  return [
    onRow && enterBinding(list),
    onRow && list.multiple && { keys: [" "], hint: ["Space", list.isPicked(list.active) ? "untick" : "tick"] },
    (onRow || focused.matches("main")) && moveBinding(list),
    characterBinding(list),
    ...shortcuts,
  ];
}
