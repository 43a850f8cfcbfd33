import type { Summary } from "../../server/protocol/page-calls.ts";
import { decidedByPerson } from "../../server/protocol/records.ts";
import { isAsked } from "../../server/protocol/request-state.ts";

// Which card shows, and when the window closes. `navigation.ts` and `closing.ts` carry these decisions out.

/** The card on show. */
export interface ShownCard {
  summary: Summary;
  /** The person has put something into it, or chose to look at it. */
  touched: boolean;
  /** They are in mid-sentence in it, or wait for an explanation on it. */
  busy: boolean;
}

export interface WindowState {
  /** The requests that the page knows of, oldest first. */
  requests: Summary[];
  shown?: ShownCard;
  /** A request to show next whatever its state: the person's choice, or the one in the page's address. */
  asked?: string;
  /** A request to show as soon as it is open. A window can be quicker than the request that it was opened for. */
  expected?: string;
  /** Requests whose cards could not be loaded. */
  unloadable: string[];
  /** Requests that were open when the person turned to the list of agents. They do not show by themselves. */
  setAside?: string[];
  /** Ids of the agents that are connected, and have not ended their turns. */
  presentAgents: string[];
  /** Ids of the agents that have stopped, and that no wake-up will bring to read an answer. */
  agentsPastWaking?: string[];
  /** The person has pinned the window, opened it to look around, or is using something in it besides a card. */
  inUse: boolean;
}

const hasFailed = ({ reported }: Summary) => reported !== undefined && reported !== "executed";

function urgency({ state }: Summary): number {
  return Number(state === "awaited") + Number(isAsked(state));
}

/** The request that belongs on screen. Once that one is on show, the answer stays the same until something else changes. */
export function cardToShow(state: Omit<WindowState, "presentAgents" | "inUse">): string | undefined {
  const { shown, asked, expected, unloadable, setAside } = state;
  const next = [asked, shown?.summary.replacedBy].find((id) => id !== undefined && !unloadable.includes(id));
  if (next) return next;
  if (shown?.touched || shown?.busy) return shown.summary.id;

  const loadable = state.requests.filter(({ id }) => !unloadable.includes(id) && !setAside?.includes(id));
  const open = loadable.filter(({ status, turn }) => status === "pending" && !turn);
  if (open.some(({ id }) => id === expected)) return expected;
  const highest = Math.max(...open.map(urgency));
  if (shown && urgency(shown.summary) >= highest && (open.length > 0 || hasFailed(shown.summary))) {
    return shown.summary.id;
  }
  const mostUrgent = open.find((summary) => urgency(summary) === highest);
  return (mostUrgent ?? loadable.find(({ failureUnseen }) => failureUnseen) ?? shown?.summary)?.id;
}

/** Whether an agent has had its feedback, and is expected back with another round. */
function expectsAnotherRound({ requests, presentAgents }: WindowState): boolean {
  const latest = new Map(requests.map((summary) => [`${summary.agent.id} ${summary.kind}`, summary]));
  return [...latest.values()].some(({ continues, agent }) => continues && presentAgents.includes(agent.id));
}

/**
 * Why the window is still needed, if it is. It holds the keyboard, so it never stays for what only might come. The hub
 * adds one reason that the page cannot know: a script that is still connected.
 */
export function reasonToStay(state: WindowState) {
  const { requests, shown, agentsPastWaking } = state;
  const isUndelivered = ({ id, status, state, agent }: Summary) =>
    decidedByPerson(status) &&
    !agentsPastWaking?.includes(agent.id) &&
    (state === "saved" || (state === "uncollected" && id === shown?.summary.id));
  if (state.inUse || shown?.touched) return "in use";
  // A request stays open while its agent writes an explanation.
  if (requests.some(({ state, turn }) => isAsked(state) && !turn)) return "open request";
  if (requests.some(isUndelivered)) return "undelivered answer";
  if (expectsAnotherRound(state)) return "feedback round";
  if (requests.some(({ failureUnseen }) => failureUnseen) || (shown && hasFailed(shown.summary))) return "failure";
  return undefined;
}
