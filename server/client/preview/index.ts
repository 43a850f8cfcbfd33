// Few requests have a source, so the code that reads one loads on demand.

import type { ApprovalSpec } from "../../protocol/kinds/approval.ts";
import type { Spec } from "../../protocol/kinds/index.ts";
import type { Result } from "../../protocol/results.ts";
import { projectPath } from "../project.ts";

export interface PreviewFrom {
  path?: string;
  git?: string;
  format?: ApprovalSpec["preview"]["format"];
  /** For `popask review`, whose shell could read the same anyway. No tool argument sets it. */
  anywhere?: boolean;
}

/** The request as it is to be shown, with its preview read if it names a source. */
export async function specOf(
  { spec, previewFrom }: { spec: Spec; previewFrom?: PreviewFrom },
  project: string,
  root?: string,
): Promise<Spec> {
  if (!previewFrom || spec.kind !== "approval") return spec;
  const { path, git, format, anywhere } = previewFrom;
  const boundary = anywhere ? undefined : (root ?? projectPath("."));
  const { withPreview } = await import("./source.ts");
  return withPreview(spec, { path, git: git?.trim(), directory: project, boundary }, format);
}

/** Looks at the source of each decision in a result that is about to be delivered, and says if it has changed. */
export async function checkSources(result: Result): Promise<void> {
  const answers = (result.updates ?? []).filter((update) => update.kind === "answer");
  for (const each of [result, ...answers]) {
    const source = each.preview_source;
    delete each.preview_source;
    if (source) await (await import("./source.ts")).compareWithSource(each, source);
  }
}
