import { OTHER } from "../../../server/protocol/pick-draft.ts";
import { isTextField } from "../arming.ts";
import { quoted } from "../format.ts";
import { type Bindings, type KeyBinding, TEXT } from "../keyboard.ts";
import { type KeyTarget, pickRow, pickVerb } from "./keys.ts";

function boxBindings(list: KeyTarget): Bindings {
  const first = list.filter.trim() === "" ? undefined : list.shown[0];
  if (!first) return [{ keys: ["Enter", "ArrowDown"], run: () => list.goTo(list.active) }];
  const pickFirst = () => {
    // Words that match nothing are the person's own answer.
    const isOwnAnswer = first.index === OTHER && !first.label.toLowerCase().includes(list.filter.toLowerCase());
    const earlierText = list.hasOtherText ? `${list.otherBox()?.value}\n` : "";
    // A filter that stayed would go on hiding the other picks, and no key could send them.
    if (isOwnAnswer) list.clearFilter();
    pickRow(list, first.index);
    if (isOwnAnswer) list.typeOther(earlierText + list.filter);
  };
  return [
    { keys: ["Enter"], hint: ["Enter", `${pickVerb(list)} ${quoted(first.label, 24)}`], run: pickFirst },
    { keys: ["ArrowDown"], run: () => list.goTo(first.index, list.multiple ? undefined : true) },
  ];
}

/** What a filter adds to a list's keys. */
export function filterBindings(list: KeyTarget, focused: Element): Bindings {
  const clear: KeyBinding | false = list.filter !== "" && {
    keys: ["Escape"],
    hint: ["Esc", "clear filter"],
    run: list.clearFilter,
  };
  if (focused === list.filterBox()) return [...boxBindings(list), clear];
  if (isTextField(focused)) return [];
  if (list.active === OTHER) return [clear];
  const selectFilter = () => {
    list.filterBox()?.focus();
    list.filterBox()?.select();
  };
  return [
    clear,
    { keys: ["/"], hint: ["/", "filter"], run: selectFilter },
    { keys: ["?", "]"], hint: ["?", "all keys"] },
    { keys: [TEXT], typeInto: list.filterBox },
  ];
}
