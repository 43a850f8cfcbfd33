import { digest } from "../protocol/digest.ts";
import { changesBetween, contentOf, EMPTY_DRAFT, withChanges } from "../protocol/draft-fields.ts";
import { InputError } from "../protocol/errors.ts";
import { moveDraft, type Spec } from "../protocol/kinds/index.ts";
import type { DraftEdit, PageParams } from "../protocol/page-calls.ts";
import type { Draft } from "../protocol/records.ts";
import { stored } from "../protocol/stored.ts";
import type { Needs } from "./services.ts";

type DraftNeeds = Needs<"requests" | "store"> & { saved(id: string, draft: Draft): void };

/** What the person typed in a field: a text itself, or that of a form's entry, a note, Other or a list's filter. */
function wordsIn(content: unknown): string {
  const { text, comment, otherText, unmatched } = Object(Object(content).picks ?? content);
  const texts = [content, text, comment, otherText, unmatched].filter((each) => typeof each === "string");
  return texts.join("\n").trim();
}

function placeOf(field: string, spec: Spec): string {
  const [part, item] = field.split("/");
  const question = spec.kind === "form" && part === "value" ? spec.questions[Number(item)] : undefined;
  if (question) return `“${question.header ?? question.question}”`;
  if (part === "comments") return "your comment";
  if (part === "value.notes") return "a note";
  return spec.kind === "choice" ? "your answer" : "your edit";
}

/** Keeps the words of an edit that lost where the person can get them back, unless the draft has them already. */
function keepReplaced(draft: Draft, field: string, lost: unknown, spec: Spec): Draft {
  const { replaced = [] } = draft;
  const [text, place] = [wordsIn(lost), placeOf(field, spec)];
  if (text === "" || text === wordsIn(contentOf(draft, field)) || /^(replaced|value\.viewed)\//.test(field))
    return draft;
  // While both devices type, each key loses in turn. Only the longest form of the same words is worth keeping.
  if (replaced.some((each) => each.place === place && each.text.startsWith(text))) return draft;
  const others = replaced.filter((each) => each.place !== place || !text.startsWith(each.text));
  return { ...draft, replaced: [...others, { id: digest([place, text]), place, text }] };
}

/** The later edit of a field stands. If neither browser had seen the other's edit, the earlier one's words are kept. */
function withEdit(draft: Draft, { field, content, at, seen }: DraftEdit, browser: string, spec: Spec): Draft {
  const last = draft.edited?.[field];
  const isLater = !last || at >= last.at;
  const edited = { ...draft.edited, [field]: { at, browser } };
  const next = isLater ? { ...withChanges(draft, [[field, content]]), edited } : draft;
  if (!last || last.browser === browser || last.at === seen) return next;
  return keepReplaced(next, field, isLater ? contentOf(draft, field) : content, spec);
}

/** Saves a browser's edits, and returns the draft as it then stands. Sending them twice changes nothing. */
export function saveEdits(needs: DraftNeeds, { id, edits }: PageParams<"draft">, browser: string): Draft {
  const { requests, store } = needs;
  const { request, outcome } = requests.get(id);
  const before = store.readDraft(id) ?? EMPTY_DRAFT;
  const after = edits.reduce((draft, edit) => withEdit(draft, edit, browser, request.spec), before);
  if (!stored.draft.safeParse(after).success) throw new InputError("That is no draft.");

  // Keys that are pressed just as a card is replaced belong to the new one too.
  const successor = requests.find(outcome?.replacedBy ?? "")?.request;
  if (successor) {
    const moved = (draft: Draft) => moveDraft(draft, request.spec, successor.spec);
    const at = Math.max(0, ...edits.map((edit) => edit.at));
    const passedOn = changesBetween(moved(before), moved(after)).map(([field, content]) => ({ field, content, at }));
    saveEdits(needs, { id: successor.id, edits: passedOn }, browser);
  }
  store.saveDraft(id, after);
  needs.saved(id, after);
  return after;
}
