import { parseArgs } from "node:util";
import { callHub } from "../asker/call-hub.ts";
import { outputOf } from "../asker/host-pid.ts";
import { projectPath } from "../asker/project.ts";
import { localDate } from "../protocol/form/dates.ts";
import { SECOND } from "../protocol/limits.ts";
import type { Decision } from "../protocol/result-fields.ts";
import { commandSettings } from "./settings.ts";

/** Characters that could steer a terminal, or reorder what it shows, are spelled as JSON spells them. */
const withoutControls = (text: string) =>
  text.replace(/[\p{Cc}\p{Bidi_C}]/gu, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** One line of text that Markdown shows as it is. */
function literal(line: string): string {
  return withoutControls(line.trim().replaceAll("\t", " "))
    .replace(/[\\`*_[\]<>&|~$#]|^[-+=]/g, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

export function markdownOf({ title, answer, at, corrected, project }: Decision): string {
  const facts = [localDate(new Date(at * SECOND)), corrected && "corrected", project && literal(project)];
  const lines = answer.split(/\r?\n/).map(literal).filter(Boolean);
  const heading = `- **${literal(title.replace(/\s+/g, " "))}** (${facts.filter(Boolean).join(", ")})`;
  // Two spaces at the end of a line keep the break.
  return [heading, ...lines].join("  \n  ");
}

export async function run(args: string[]): Promise<void> {
  const options = { all: { type: "boolean" }, json: { type: "boolean" } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const repository = outputOf("git", ["-C", process.cwd(), "rev-parse", "--show-toplevel"]).trim();
  const projects = values.all ? undefined : [projectPath("."), projectPath(repository)];
  const query = positionals.join(" ");
  const { decisions, hasMore } = await callHub(commandSettings(), "decisions", { query, projects });
  if (values.json) console.log(withoutControls(JSON.stringify({ decisions })));
  else if (decisions.length > 0) console.log(decisions.map(markdownOf).join("\n"));
  else console.error(`No decisions found${values.all ? "" : " in this project. --all looks in every project"}.`);
  if (hasMore) console.error(`These are the latest ${decisions.length}. Add words to find earlier ones.`);
}
