import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../protocol/errors.ts";
import { asBoolean, decoded, type Fields, field, isFields, unnested } from "./repair.ts";

/** `follow_up` is Roo Code's name, and `predefined_options` that of other feedback servers. */
const OTHER_NAMES = ["follow_up", "predefined_options", "suggestions", "suggested_answers", "enum"];
const SOUNDS_LIKE_CHOICES =
  /option|choice|suggest|answers|select|candidate|alternative|^(values|items|picks)$|replies|responses|buttons/i;
const NUMBERED_CHOICE = /^(option|choice)[ _-]?(\d+|[a-f])$/i;
const SUGGESTION_START = /<suggest\b[^<>]*>/;

/** Roo Code also writes its list as `<suggest>` elements. */
function asList(sent: unknown): unknown {
  const value = decoded(sent);
  const suggestions = typeof value === "string" ? value.split(SUGGESTION_START).slice(1) : [];
  return suggestions.length > 0 ? suggestions.map((text) => text.split("</suggest>")[0]?.trim()) : value;
}

/** The choices in `fields`, under any name that an agent's own question tool has for them. */
export function offeredChoices(fields: Fields, place = ""): unknown {
  const named = (name: string) => ({ name, list: asList(field(fields, name)) });
  const usual = ["options", "choices"].map(named).filter(({ list }) => list !== undefined);
  const others = OTHER_NAMES.map(named).filter(({ list }) => Array.isArray(list));
  // Models that fill in every field send an empty list for "none".
  const [first, ...rest] = [...usual, ...others].filter(({ list }) => !isDeepStrictEqual(list, []));
  const rival = rest.find(({ list }) => !isDeepStrictEqual(list, first?.list));
  if (rival)
    throw new InputError(`${place}${first?.name} and ${rival.name} hold different choices. Put all in options.`);
  return first?.list;
}

/** Refuses a list that would be dropped, where the person would then get no choices at all. */
export function checkNoUnreadChoices(fields: Fields, place = ""): void {
  for (const [name, sent] of Object.entries(fields)) {
    const list = decoded(sent);
    const isList = SOUNDS_LIKE_CHOICES.test(name) && Array.isArray(list) && list.length > 1;
    const isProse = OTHER_NAMES.includes(name) && typeof list === "string" && list.trim() !== "";
    if (isList || isProse || (NUMBERED_CHOICE.test(name) && sent)) {
      throw new InputError(`${place}${name} would not be shown. Send choices as a question's options.`);
    }
  }
}

/** The questions in a list, or the one that was sent in its place. Any may be JSON text. */
export function questionsIn(sent: unknown): unknown[] {
  return unnested([decoded(sent)].flat()).map((item) => {
    const inner = decoded(item);
    return isFields(inner) && field(inner, "question", "prompt") !== undefined ? inner : item;
  });
}

export function asksForSeveral(fields: Fields): boolean {
  return asBoolean(field(fields, "multi_select", "multiple", "allow_multiple")) === true;
}
