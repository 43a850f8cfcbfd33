import * as z from "zod";
import type { PermissionRequest } from "../shared/permission-request.ts";
import { changeCard, commandCard, inputCard, type PermissionCard } from "../shared/permissions.ts";

const command = z.looseObject({ command: z.string() });
const write = z.looseObject({ file_path: z.string(), content: z.string() });
const edit = z.looseObject({
  file_path: z.string(),
  old_string: z.string(),
  new_string: z.string(),
  replace_all: z.boolean().default(false),
});

/** Gives `undefined` unless the edit can mean only one thing. */
function replaced(text: string, old: string, fresh: string, all: boolean): string | undefined {
  if (old === "") return text === "" ? fresh : undefined;
  // Claude Code edits a CRLF file as if it had LF line ends, and keeps its CRLFs.
  const asInFile = (part: string) => (text.includes("\r\n") ? part.replace(/\r?\n/g, "\r\n") : part);
  const parts = text.split(asInFile(old));
  return parts.length === 2 || (all && parts.length > 2) ? parts.join(asInFile(fresh)) : undefined;
}

async function specialCard({ tool_name, tool_input, cwd }: PermissionRequest): Promise<PermissionCard | undefined> {
  if (tool_name === "Bash" || tool_name === "PowerShell") {
    const { command: line, ...rest } = command.parse(tool_input);
    return commandCard(line, cwd, rest);
  }
  if (tool_name === "Write") {
    const { file_path, content, ...rest } = write.parse(tool_input);
    return changeCard(file_path, cwd, () => content, rest);
  }
  if (tool_name !== "Edit") return undefined;
  const { file_path, old_string, new_string, replace_all, ...rest } = edit.parse(tool_input);
  return changeCard(file_path, cwd, (text) => replaced(text, old_string, new_string, replace_all), rest);
}

export async function toolCard(request: PermissionRequest): Promise<PermissionCard> {
  return (await specialCard(request)) ?? inputCard(request.tool_name, request.tool_input);
}

/** Messages are kept longer than permission prompts, so a message leaves out the command, which may hold a secret. */
export function callName({ tool_name: tool, tool_input }: PermissionRequest): string {
  const { file_path: path, description, command: line } = tool_input;
  if (typeof path === "string") return `your ${tool} call for ${path}`;
  const repeatsCommand = typeof line === "string" && String(description).includes(line);
  if (typeof description === "string" && description && !repeatsCommand) return `your ${tool} call "${description}"`;
  return `your latest ${tool} call that needed permission`;
}

const SCOPES = {
  session: "for this session",
  localSettings: "in this project",
  projectSettings: "in this project, for everyone who works on it",
  userSettings: "in every project",
};

const destination = z.enum(["session", "localSettings", "projectSettings", "userSettings"]);

/** Strict, because a field that is not understood could widen what the person agrees to. */
const knownSuggestion = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("addRules"),
    behavior: z.literal("allow"),
    rules: z.array(z.strictObject({ toolName: z.string(), ruleContent: z.string().optional() })).min(1),
    destination,
  }),
  z.strictObject({ type: z.literal("addDirectories"), directories: z.array(z.string()).min(1), destination }),
  z.strictObject({ type: z.literal("setMode"), mode: z.literal("acceptEdits"), destination }),
]);

function subjectOf(suggestion: z.infer<typeof knownSuggestion>): string {
  if (suggestion.type === "setMode") return "edits to files";
  if (suggestion.type === "addDirectories") return `access to ${suggestion.directories.join(" and ")}`;
  const rules = suggestion.rules.map(({ toolName, ruleContent }) =>
    ruleContent ? `${toolName}(${ruleContent})` : toolName,
  );
  return rules.join(" and ");
}

/** The host's suggestions that can be spelled out in full. No other is offered. */
export function lastingRules(suggestions: unknown[]) {
  return suggestions.flatMap((each) => {
    const { data: suggestion } = knownSuggestion.safeParse(each);
    return suggestion ? { suggestion, label: `${subjectOf(suggestion)} ${SCOPES[suggestion.destination]}` } : [];
  });
}
