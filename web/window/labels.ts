import type { Agent } from "../../server/protocol/records.ts";

/** A longer conversation id is a random one, which tells the person nothing. */
const LONGEST_CONVERSATION = 16;
const SHORTEST_TAG = 3;

/** The last folders of a path, as few as tell it from the others: `web`, or `acme/web` beside `globex/web`. */
export function projectLabel(path: string, others: string[]): string {
  const foldersOf = (each: string) => each.split(/[\\/]/).filter(Boolean);
  const ending = (each: string, count: number) => foldersOf(each).slice(-count).join("/");
  for (let count = 1; count <= foldersOf(path).length; count++) {
    const label = ending(path, count);
    if (!others.some((other) => other !== path && ending(other, count) === label)) return label;
  }
  return path;
}

/** What tells one conversation from another: a session's branch and title, or the id that the agent gave. */
function conversationOf({ conversation, branch, title }: Agent): string {
  if (branch || title) return `${branch ? ` (${branch})` : ""}${title ? ` “${title}”` : ""}`;
  return conversation && conversation.length <= LONGEST_CONVERSATION ? ` (${conversation})` : "";
}

/**
 * What follows a session's name, and any agent's when another of that name works in its project. The tag comes from the id and not from
 * a count, so it is the same in every tab and after every reload.
 */
export function agentSuffix(agent: Agent, others: Agent[]): string {
  const namesakes = others.filter(
    ({ id, name, project }) => id !== agent.id && name === agent.name && project === agent.project,
  );
  if (namesakes.length === 0 && agent.role !== "session") return "";
  const conversation = conversationOf(agent);
  const alike = namesakes.filter((other) => conversationOf(other) === conversation);
  if (alike.length === 0) return conversation;
  let length = SHORTEST_TAG;
  while (alike.some(({ id }) => id.slice(-length) === agent.id.slice(-length))) length++;
  return `${conversation} #${agent.id.slice(-length)}`;
}
