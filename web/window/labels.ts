import type { Agent } from "../../server/protocol/records.ts";
import { shortLine } from "../../server/protocol/session.ts";

export { projectLabel } from "../../server/protocol/names.ts";

/** A longer conversation id is a random one, which tells the person nothing. */
const LONGEST_CONVERSATION = 16;
const SHORTEST_TAG = 3;
const LONGEST_BRANCH = 24;
const LONGEST_TITLE = 40;
const LONGEST_BRIEF_PART = 14;

/** Branches often begin alike, so a long one keeps its end. */
function branchOf({ branch = "" }: Agent, longest = LONGEST_BRIEF_PART): string {
  const letters = [...branch];
  return branch && ` (${letters.length > longest ? "…" : ""}${letters.slice(-longest).join("")})`;
}

function titleOf({ title = "" }: Agent, longest = LONGEST_BRIEF_PART): string {
  return title && ` “${shortLine(title, longest)}”`;
}

function conversationOf({ conversation }: Agent): string {
  return conversation && conversation.length <= LONGEST_CONVERSATION ? ` (${conversation})` : "";
}

/**
 * The least that tells an agent from the others of its name in its project. The tag comes from the id and not from a
 * count, so it is the same in every tab and after every reload.
 */
export function briefSuffix(agent: Agent, others: Agent[]): string {
  const namesakes = others.filter(
    ({ id, name, project }) => id !== agent.id && name === agent.name && project === agent.project,
  );
  if (namesakes.length === 0) return "";
  const parts = agent.role === "session" ? [branchOf, titleOf] : [];
  const telling = parts.find((part) => part(agent) && namesakes.every((other) => part(other) !== part(agent)));
  if (telling) return telling(agent);
  const conversation = conversationOf(agent);
  const alike = namesakes.filter((other) => conversationOf(other) === conversation);
  if (alike.length === 0) return conversation;
  let length = SHORTEST_TAG;
  while (alike.some(({ id }) => id.slice(-length) === agent.id.slice(-length))) length++;
  return `${conversation} #${agent.id.slice(-length)}`;
}

/** What follows an agent's name where there is room: a session always has its branch and its title. */
export function agentSuffix(agent: Agent, others: Agent[]): string {
  const brief = briefSuffix(agent, others);
  if (agent.role !== "session") return brief;
  return branchOf(agent, LONGEST_BRANCH) + titleOf(agent, LONGEST_TITLE) + (brief.startsWith(" #") ? brief : "");
}
