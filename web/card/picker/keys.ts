import { isStrayTyping, keyMaySend } from "../arming.ts";
import { isSendChord, shortcutOf } from "../hooks.ts";
import { OTHER, type Row } from "./rows.ts";

const PAGE = 8;
const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowRight: 1,
  ArrowUp: -1,
  ArrowLeft: -1,
  PageDown: PAGE,
  PageUp: -PAGE,
  End: Infinity,
  Home: -Infinity,
};

/** A picker as its keys see it. */
export interface KeyTarget {
  /** The rows that the filter lets through. */
  shown: Row[];
  active: number;
  multiple: boolean;
  isPicked(index: number): boolean;
  /** Moves the keyboard to a row, and picks or unpicks it if told to. */
  goTo(index: number, pick?: boolean): void;
  goToRecommended(): void;
  focusFilter(): void;
  focusOther(): void;
  hasOtherText: boolean;
  explain(index: number): void;
  submit(): void;
}

function step({ shown, active, multiple, goTo }: KeyTarget, by: number): void {
  const from = shown.findIndex(({ index }) => index === active);
  const to = Math.abs(by) === 1 ? (from + by) % shown.length : Math.min(Math.max(from + by, 0), shown.length - 1);
  const row = shown.at(to);
  if (row) goTo(row.index, multiple ? undefined : true);
}

function enter(event: KeyboardEvent, list: KeyTarget): void {
  if (!list.isPicked(list.active)) list.goTo(list.active, true);
  else if (list.active !== OTHER || list.hasOtherText) {
    if (keyMaySend(event)) list.submit();
    return;
  }
  if (list.active === OTHER) list.focusOther();
}

function inFilter(event: KeyboardEvent, list: KeyTarget): boolean {
  const first = list.shown[0];
  if (!first || (event.key !== "ArrowDown" && event.key !== "Enter")) return false;
  list.goTo(first.index, list.multiple && event.key === "ArrowDown" ? undefined : true);
  return true;
}

function inOtherBox(event: KeyboardEvent, list: KeyTarget): boolean {
  if (event.key === "Escape") list.goTo(OTHER);
  else if (event.key !== "Enter" || event.shiftKey) return false;
  else if (!list.isPicked(OTHER)) list.goTo(OTHER, true);
  else if (keyMaySend(event)) list.submit();
  return true;
}

/** Returns whether the key meant something to the picker. */
export function handleKey(event: KeyboardEvent, list: KeyTarget): boolean {
  const target = event.target as Element;
  if (isSendChord(event) || event.altKey) return false;
  if (target.matches("[type=search]")) return inFilter(event, list);
  if (target.matches(".option textarea")) return inOtherBox(event, list);

  const key = shortcutOf(event) ?? "";
  const onOption = target.matches(".option input");
  const wouldPick = key.length === 1 || (key === "Enter" && !list.isPicked(list.active));
  if (wouldPick && isStrayTyping()) return onOption;
  const numbered = /^[1-9]$/.test(key) ? list.shown[Number(key) - 1] : undefined;
  if (numbered) {
    const pick = !list.multiple || !list.isPicked(numbered.index);
    list.goTo(numbered.index, pick);
    if (pick && numbered.index === OTHER) list.focusOther();
  } else if (STEPS[key] && (onOption || (target === document.body && key.startsWith("Arrow")))) step(list, STEPS[key]);
  else if (key === "Enter" && onOption) enter(event, list);
  else if (key === "/") list.focusFilter();
  else if (key.toLowerCase() === "r") list.goToRecommended();
  else if (key.toLowerCase() !== "e") return false;
  else if (keyMaySend(event)) list.explain(list.active);
  return true;
}
