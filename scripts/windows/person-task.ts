/** What the steps under Wine ask the person, who is played outside Wine, to do on the page. */
export interface PersonTask {
  open?: string;
  comment?: string;
  /** Picks this option and submits. */
  choose?: string;
  message?: string;
}

export const TASK_FILE = "task.json";
/** Holds "done", or what went wrong. */
export const REPLY_FILE = "reply.txt";
