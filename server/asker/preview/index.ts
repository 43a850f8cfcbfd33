// Few requests have a source, so the code that reads one loads on demand.

import type { ApprovalSpec } from "../../protocol/kinds/approval.ts";
import type { Spec } from "../../protocol/kinds/index.ts";
import type { Result } from "../../protocol/results.ts";
import type { Caller, Submission } from "../calls.ts";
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
  { spec, previewFrom, follows, sameTitle }: Submission,
  { hub, agent, root }: Caller,
): Promise<Spec> {
  if (!previewFrom || spec.kind !== "approval") return spec;
  const { path, git, format, anywhere } = previewFrom;
  const boundary = anywhere ? undefined : (root ?? projectPath("."));
  const mayFollow = git !== undefined && (follows ?? sameTitle) !== undefined;
  const connection = mayFollow ? await hub.connect(agent) : undefined;
  // If the hub is lost just now, the card says that the rounds cannot be compared.
  const earlier = await connection?.call("lastSnapshot", { follows, sameTitle }).catch(() => null);
  const { withPreview } = await import("./source.ts");
  const place = { path, git: git?.trim(), directory: agent.project, boundary };
  return withPreview(spec, place, { format, earlier: earlier ?? undefined });
}

/** Keeps the card of an open request told whether its source has moved. */
export async function watchSourceOf(spec: Spec, id: string, home: string): Promise<void> {
  if (spec.kind !== "approval" || !spec.source) return;
  // An upgrade can take the file away under a running process. The decision's own check does not depend on it.
  const watching = await import("./watch.ts").catch(() => undefined);
  await watching?.watchSource(home, id, spec.source);
}

/** Looks at the source of each decision in a result that is about to be delivered, and says if it has changed. */
export async function checkSources(result: Result): Promise<void> {
  const answers = (result.updates ?? []).filter((update) => update.kind === "answer");
  const checks = [result, ...answers].map(async (each) => {
    const source = each.preview_source;
    delete each.preview_source;
    if (source) await (await import("./source.ts")).compareWithSource(each, source);
  });
  await Promise.all(checks);
}
