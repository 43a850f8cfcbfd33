import type { Status } from "../../server/protocol/records.ts";

export const STATUS_WORDS: Record<Status, string> = {
  pending: "Open",
  answered: "Answered",
  skipped: "Skipped",
  approved: "Approved",
  rejected: "Rejected",
  expired: "Expired",
  withdrawn: "Withdrawn",
};
