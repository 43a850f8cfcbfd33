import type { FunctionComponent } from "preact";
import type { KindName, Spec } from "../../server/protocol/kinds/index.ts";
import * as choice from "./choice/view.tsx";
import type { TypedText } from "./drafts.ts";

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
  /** The page's side of the kind's `moveDraft`, for keys that the hub has not heard of yet. */
  moveDraft?(value: unknown, from: Spec, to: Spec): unknown;
}

/** A plain choice is what most windows show, so the other views load when first needed. */
const loaders = import.meta.glob<View>(["./*/view.tsx", "!./choice/view.tsx"]);
const views = new Map<KindName, View>([["choice", choice]]);

export async function loadView(kind: KindName): Promise<void> {
  if (views.has(kind)) return;
  const load = loaders[`./${kind}/view.tsx`];
  if (!load) throw new Error(`This page has no view for a request of the kind "${kind}".`);
  views.set(kind, await load());
}

export function viewOf(kind: KindName): View {
  return views.get(kind) as View;
}
