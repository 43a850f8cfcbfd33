import type { HookInput } from "../shared/hook-format.ts";
import { allow, askedBy, deny, type PermissionRequest, permissionRequest } from "../shared/permission-request.ts";
import {
  approvalSpec,
  commandCard,
  detailsOf,
  filesTitle,
  inputCard,
  isPopaskTool,
  type PermissionCard,
  titleText,
} from "../shared/permissions.ts";
import type { Card, Prompt } from "../shared/prompt.ts";
import { refusalText } from "../shared/wording.ts";
import { hasAutomaticReviewer } from "./rollout.ts";

/** The headers of Codex's patch format, as git would write them. Its hunks are a diff's already, without numbers. */
const HEADERS: [RegExp, string][] = [
  [
    /^\*\*\* Update File: (.*)\n\*\*\* Move to: (.*)\n/gm,
    "diff --git a/$1 b/$2\nrename from $1\nrename to $2\n--- a/$1\n+++ b/$2\n",
  ],
  [/^\*\*\* Update File: (.*)\n/gm, "--- a/$1\n+++ b/$1\n"],
  [/^\*\*\* Add File: (.*)\n/gm, "--- /dev/null\n+++ b/$1\n@@\n"],
  [/^\*\*\* Delete File: (.*)\n/gm, "diff --git a/$1 b/$1\ndeleted file mode 100644\n"],
  [/^\*\*\* (Begin Patch|End Patch|End of File)$\n?/gm, ""],
];

export function asUnifiedDiff(patch: string): string {
  return HEADERS.reduce((text, [header, replacement]) => text.replace(header, replacement), patch);
}

function toolCard({ tool_name, tool_input, cwd }: PermissionRequest): PermissionCard {
  const { command, ...rest } = tool_input;
  if (typeof command !== "string") return inputCard(tool_name, tool_input);
  const [, host] = /^network-access (\S+)$/.exec(String(rest.description)) ?? [];
  if (tool_name === "Bash" && host) {
    const details = detailsOf({ Folder: cwd, "Asked by": command === rest.description ? undefined : command });
    return { spec: approvalSpec(`Allow network access to ${titleText(host)}?`, "text", host), details };
  }
  if (tool_name === "Bash") return commandCard(command, cwd, rest);
  if (tool_name !== "apply_patch") return inputCard(tool_name, tool_input);
  const details = [{ label: "Folder", text: cwd }, ...detailsOf(rest)];
  const files = [...command.matchAll(/^\*\*\* (?:Add|Update|Delete) File: (.*)/gm)].map(([, file = ""]) => file);
  return { spec: approvalSpec(filesTitle(files, cwd), "diff", asUnifiedDiff(command)), details };
}

export async function readPrompt(input: HookInput): Promise<Prompt | undefined> {
  const request = permissionRequest.parse(input);
  if (isPopaskTool(request.tool_name) || (await hasAutomaticReviewer(request.transcript_path))) return undefined;
  const card: Card = {
    topic: "permission",
    ...toolCard(request),
    // Codex fails a decision that has any other field.
    decision: (result) => (result.status === "approved" ? allow() : deny(refusalText(result))),
  };
  const call = [request.tool_name, request.tool_input];
  return { ...askedBy(request, card), projects: [request.cwd], call, inTerminal: false, reachesModel: false };
}
