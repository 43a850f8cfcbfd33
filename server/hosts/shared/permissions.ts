import { readFileSync, statSync } from "node:fs";
import { isAbsolute, relative, resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { isInside } from "../../asker/project.ts";
import { landingPath } from "../../home/disk.ts";
import type { HostPrompt } from "../../protocol/host-prompt.ts";
import type { Spec } from "../../protocol/kinds/index.ts";
import { limits, SECOND } from "../../protocol/limits.ts";
import { shortLine } from "../../protocol/session.ts";

type Fields = Record<string, unknown>;

/** How a tool call that needs permission is shown. Every field of its input is in the spec or the details. */
export interface PermissionCard {
  spec: Spec;
  details: NonNullable<HostPrompt["details"]>;
  outdated?(): Promise<void>;
}

const LONGEST_TITLE = 80;
const LOOK_AT_FILE_EVERY = 500;

const DETAIL_LABELS: Record<string, string> = {
  description: "The agent says",
  dangerouslyDisableSandbox: "Runs outside the sandbox",
  run_in_background: "Runs in the background",
};

export function approvalSpec(title: string, format: "text" | "diff" | "markdown", body: string): Spec {
  return { kind: "approval", title, preview: { format, body }, editable: format === "markdown" };
}

/** A title draws what stands between backticks as code, so those of a command or a path are replaced by a look-alike. */
const withoutBackticks = (text: string) => text.replaceAll("`", "\u02cb");

export const titleText = (text: string) => withoutBackticks(shortLine(text, LONGEST_TITLE));

/** A plan's first heading. */
export function planTitle(plan: string): string {
  const heading = /^#{1,6}[ \t]+(.+)/m.exec(plan)?.[1] ?? "";
  return shortLine(heading, LONGEST_TITLE) || "Go ahead with this plan?";
}

const asText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value, null, 2));

/** The fields of an input that its card's preview does not show. */
export function detailsOf(fields: Fields): PermissionCard["details"] {
  return Object.entries(fields)
    .filter(([, value]) => value !== undefined && value !== null && value !== false)
    .map(([name, value]) => ({ label: DETAIL_LABELS[name] ?? name, text: value === true ? "Yes" : asText(value) }));
}

export function commandCard(command: string, folder: string, rest: Fields): PermissionCard {
  const details = [{ label: "Folder", text: folder }, ...detailsOf(rest)];
  return { spec: approvalSpec(`Run: ${titleText(command)}`, "text", command), details };
}

/** For any tool that has no better view. Text keeps its line breaks, and is indented so it cannot pass for a field. */
export function inputCard(tool: string, input: unknown): PermissionCard {
  const fields = typeof input === "object" && input !== null ? Object.entries(input) : [["input", input]];
  const lines = fields.map(([name, value]) => {
    const text = asText(value) ?? "";
    return text.includes("\n") ? `${name}:\n${text.replace(/^/gm, "    ")}` : `${name}: ${text}`;
  });
  return { spec: approvalSpec(`Use ${tool}?`, "text", lines.join("\n") || "(no input)"), details: [] };
}

/** A path as short as it can be without hiding that it lies outside the folder. */
export function shownPath(path: string, folder: string): string {
  const absolute = resolve(folder, path);
  return isInside(absolute, folder) ? relative(folder, absolute) : absolute;
}

export function filesTitle([first = "files", ...others]: string[], folder: string): string {
  return `Change ${titleText(shownPath(first, folder))}${others.length > 0 ? ` and ${others.length} more` : ""}?`;
}

/** The text of a file; `undefined` if there is none. Throws for one that is large or is not UTF-8. */
export function readText(path: string): string | undefined {
  const file = statSync(path, { throwIfNoEntry: false });
  if (!file) return undefined;
  if (!file.isFile() || file.size > 4 * limits.textBytes) throw new Error(`${path} is no text file of a usual size.`);
  return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
}

async function changeOf(path: string, text: string | undefined): Promise<void> {
  const look = async () => readText(path);
  while ((await look().catch(() => undefined)) === text) await delay(LOOK_AT_FILE_EVERY, undefined, { ref: false });
  // If the call itself made the change, its end takes the card down meanwhile.
  await delay(LOOK_AT_FILE_EVERY, undefined, { ref: false });
}

/** A change to a file, as a diff against what is on disk. Gives `undefined` where no true diff can be made. */
export async function changeCard(
  path: string,
  folder: string,
  change: (before: string) => string | undefined,
  rest: Fields,
): Promise<PermissionCard | undefined> {
  const file = resolve(folder, path);
  let before: string | undefined;
  let name: string;
  try {
    before = readText(file);
    name = shownPath(landingPath(file), landingPath(folder));
  } catch {
    return undefined;
  }
  const after = change(before ?? "");
  if (after === undefined || after === (before ?? "")) return undefined;
  const { createTwoFilesPatch, FILE_HEADERS_ONLY } = await import("diff");
  const [from, to] = isAbsolute(name) ? [name, name] : [`a/${name}`, `b/${name}`];
  const options = { context: 3, timeout: SECOND, headerOptions: FILE_HEADERS_ONLY };
  const source = before === undefined ? "/dev/null" : from;
  const patch = createTwoFilesPatch(source, to, before ?? "", after, undefined, undefined, options);
  if (patch === undefined) return undefined;
  const title = `${before === undefined ? "Create" : "Change"} ${withoutBackticks(name)}?`;
  const asked = shownPath(path, folder);
  const link = asked === name ? [] : [{ label: "Through a link", text: asked }];
  const details = [{ label: "Folder", text: folder }, ...link, ...detailsOf(rest)];
  return { spec: approvalSpec(title, "diff", patch), details, outdated: () => changeOf(file, before) };
}

/** popask's own tools get no permission card, which would only stand in front of the card that they ask for. */
export function isPopaskTool(name: string): boolean {
  return /^(mcp__\S*popask\S*__|popask_)/.test(name);
}
