// The store keeps these codes and never their words, so that the words can change.

const WITHDRAWALS = {
  dismissed: "You dismissed it.",
  revised: "The agent has sent a newer version.",
  script_ended: "The script has ended.",
  closed_on_script: "The window was closed.",
  asked_in_terminal: "No window opened, so the script asks in its terminal.",
  host_stopped_waiting: "The agent has stopped waiting for it.",
  left_to_terminal: "You left it to the terminal.",
  answered_in_terminal: "It was answered in the terminal.",
  ended_in_terminal: "It was answered or escaped in the terminal.",
  window_closed: "The window was closed, so it was left to the terminal.",
  not_seen: "No window opened, so it was left to the terminal.",
  file_changed: "The file has changed since, so the prompt is shown again as it is now.",
  turn_overtaken: "The agent has started another turn.",
  session_ended: "The session has ended.",
};

const OVERRULINGS = {
  terminal_first: "The terminal seems to have had another answer first, and that one stands. Check there.",
  not_taken: "The agent may not have taken this answer. If the terminal still asks, answer there.",
};

export const REPORT_WORDS = { executed: "Executed", execute_failed: "Failed", overruled: "Too late" };

/** Why popask withdrew a request. An asker that withdraws one gives its own words instead. */
export type Withdrawal = keyof typeof WITHDRAWALS;
/** Why the person's answer to a host's prompt may have had no effect. */
export type Overruling = keyof typeof OVERRULINGS;

export const WITHDRAWAL_CODES = Object.keys(WITHDRAWALS) as Withdrawal[];

const WORDS: Record<string, string> = { ...WITHDRAWALS, ...OVERRULINGS };

/** The words for an outcome's or a report's code, or else those that its asker gave. */
export function reasonText({ why, detail }: { why?: Withdrawal | Overruling; detail?: string }): string {
  return WORDS[why ?? ""] ?? detail ?? "";
}
