import type { FunctionComponent } from "preact";
import type { KindName } from "../../server/protocol/kinds/index.ts";
import * as choice from "./choice.tsx";

export interface View {
  /** Stands in for a title that would only repeat the content. */
  heading?: string;
  /** The open request. */
  Ask: FunctionComponent;
  /** The settled one, where there is more to show than its outcome. */
  Settled?: FunctionComponent;
}

/** A plain choice is what most windows show, so the other views load when first needed. */
const loaders: Record<KindName, () => Promise<View> | View> = {
  choice: () => choice,
  form: () => import("./form.tsx"),
  approval: () => import("./approval.tsx"),
  feedback: () => import("./feedback.tsx"),
};

const views = new Map<KindName, View>();

export async function loadView(kind: KindName): Promise<void> {
  if (!views.has(kind)) views.set(kind, await loaders[kind]());
}

export function viewOf(kind: KindName): View {
  return views.get(kind) as View;
}
