export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
/** A longer timer fires at once in Node. */
export const LONGEST_TIMER = 2 ** 31 - 1;
export const MEGABYTE = 1024 * 1024;

export const limits = {
  options: 1000,
  questions: 50,
  textBytes: MEGABYTE,
  /** A diff that popask reads itself. No result repeats it, so it may be larger than other text. */
  diffBytes: 4 * MEGABYTE,
  dataUriBytes: 8 * MEGABYTE,
  openRequests: 500,
  attachments: 10,
  attachmentBytes: 20 * MEGABYTE,
  queuedMessages: 20,
  /** Even with every character escaped, a result stays under the 10 MiB that breaks SDK clients. */
  answerBytes: 1.25 * MEGABYTE,
  /** Pictures that one request's Markdown may bring in. */
  images: 100,
  imageBlockBytes: 1_000_000,
  imageBlockSide: 2000,
  openFor: 30 * DAY,
  approvalOpenFor: 72 * HOUR,
  keptFor: 30 * DAY,
  /** A host's permission prompt can hold a secret. */
  permissionKeptFor: HOUR,
  /** How long an undelivered answer still meets the same question asked again. */
  replayWithin: 10 * MINUTE,
} as const;

export function jsonBytes(value: unknown): number {
  return new TextEncoder().encode(JSON.stringify(value)).length;
}

/** Stands between the pieces of a long text's HTML, which a page draws one at a time. */
export const PIECE_BREAK = "<!---->";

/** Starts the HTML of a text to approve that does not show every word of its source. */
export const DROPS_WORDS = "<!--drops words-->";
