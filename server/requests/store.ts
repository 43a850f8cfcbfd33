import type {
  Attachment,
  Draft,
  Mailbox,
  Outcome,
  Progress,
  RequestRecord,
  StoredRequest,
} from "../protocol/records.ts";

export interface SecretFiles {
  names(): string[];
  /** Undefined if there is no such file. */
  pathOf(name: string): string | undefined;
  write(name: string, secret: string): void;
  /** Never throws. */
  remove(name: string): void;
}

/** What the lifecycle needs from a disk. A write has happened when it returns, and throws if it could not. */
export interface Store {
  readonly secrets: SecretFiles;
  /** Requests that are open, or settled and not yet delivered. */
  activeIds(): string[];
  /** Like `read`, but retires a request that turns out to be delivered or gone. */
  readActive(id: string): RequestRecord | undefined;
  read(id: string): RequestRecord | undefined;
  create(request: StoredRequest): void;
  /** Returns the outcome that stands, which is an earlier one if there was any. */
  settle(id: string, outcome: Outcome): Outcome;
  saveProgress(id: string, progress: Progress): void;
  markActive(id: string): void;
  /** Leaves the request out of `activeIds()` from now on. */
  retire(id: string): void;
  /** Deletes a request with the files that belong to it. */
  remove(id: string, kept?: Attachment[]): void;
  readDraft(id: string): Draft | undefined;
  saveDraft(id: string, draft: Draft): void;
  /** The mailboxes that hold a queued message. */
  unreadMailboxes(): Mailbox[];
  readMailbox(agentId: string): Mailbox | undefined;
  saveMailbox(mailbox: Mailbox): void;
  attachment(id: string): Attachment | undefined;
  haveSameBytes(a: Attachment, b: Attachment): boolean;
  removeAttachment(id: string): void;
}
