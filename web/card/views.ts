import type { FunctionComponent } from "preact";
import type { KindName, Spec } from "../../server/protocol/kinds/index.ts";
import type { Card, CardContent } from "../../server/protocol/page-calls.ts";
import { Ask, loadParts, moveDraft, unsent } from "./choice/view.tsx";
import type { TypedText } from "./drafts.ts";
import { loadLaterParts, TerminalNotice } from "./later-parts.tsx";
import { hasRichParts, loadRichParts } from "./markdown.tsx";

/** What `card/KIND/view.tsx` exports. */
export interface View {
  /** Stands in for a title that would only repeat the content. */
  heading?: string;
  /** The open request. */
  Ask: FunctionComponent;
  /** The settled one, where there is more to show than its outcome. */
  Settled?: FunctionComponent;
  /**
   * The text in a draft's `value` that an answer does not hold. The line beside the buttons names it, and the settled
   * card keeps it. `answer` is an action's or the outcome's, and is unset when the person declines.
   */
  unsent(spec: Spec, value: unknown, answer: unknown): TypedText[];
  /** Loads what only some requests of the kind need, before the card is drawn. */
  loadParts?(spec: Spec): Promise<unknown>;
  /** The page's side of the kind's `moveDraft`, for keys that the hub has not heard of yet. */
  moveDraft?(value: unknown, from: Spec, to: Spec): unknown;
}

/** A plain choice is what most windows show, so the other views load when first needed. */
const loaders = import.meta.glob<View>(["./*/view.tsx", "!./choice/view.tsx"]);
const views = new Map<KindName, View>([["choice", { Ask, loadParts, moveDraft, unsent }]]);

async function loadView(spec: Spec): Promise<void> {
  const view = views.get(spec.kind) ?? (await loaders[`./${spec.kind}/view.tsx`]?.());
  if (!view) throw new Error(`This page has no view for a request of the kind "${spec.kind}".`);
  views.set(spec.kind, view);
  await view.loadParts?.(spec);
}

/** Loads the code and styles that a card needs at its first drawing. */
export async function loadCard(
  { summary, outcome, thread }: Card,
  { spec, html, earlier }: CardContent,
): Promise<void> {
  const isPlain = spec.kind === "choice" && earlier.length === 0 && !html.some(([, text]) => hasRichParts(text));
  const hasPast = outcome !== undefined || thread.length > 0;
  await Promise.all([
    isPlain || loadRichParts(),
    hasPast && loadLaterParts(),
    summary.prompt && TerminalNotice.load(),
    loadView(spec),
  ]);
}

export function viewOf(kind: KindName): View {
  return views.get(kind) as View;
}
