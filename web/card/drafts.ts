import { signal } from "@preact/signals";
import { messageOf } from "../../server/protocol/errors.ts";
import type { Draft } from "../../server/protocol/records.ts";
import type { CardHost } from "./host.ts";

const EMPTY_DRAFT: Draft = { comments: "", files: [] };
/** Sending a draft this long at each key makes typing lag, so its changes are gathered for a moment. */
const LONG_DRAFT = 100_000;
const GATHER_FOR = 500;

/** Something that the person typed. `name` finishes the sentence "Left out: …". */
export interface TypedText {
  name: string;
  text: string;
}

/** What was sent, or would be. `answer` is unset for Skip and Reject, and when nobody decided. */
export interface Sent {
  answer?: unknown;
  comments?: string;
}

/** Whether nothing of `typed` is missing from `sent`. */
export function carries(sent: unknown, typed: string): boolean {
  return (typeof sent === "string" ? sent : "").includes(typed.trim());
}

/** Drops the empty lines that a stray Enter or a paste leaves at either end of an answer. */
export function withoutOuterLines(text: string): string {
  const start = text.lastIndexOf("\n", text.length - text.trimStart().length) + 1;
  const end = text.indexOf("\n", text.trimEnd().length);
  return text.slice(start, end < 0 ? undefined : end);
}

export function isEmpty({ comments, files, value }: Draft): boolean {
  return comments === "" && files.length === 0 && value === undefined;
}

/** One request's draft, saved to the hub at each change. Until the hub has it, the browser keeps a copy. */
export class DraftKeeper {
  readonly draft = signal(EMPTY_DRAFT);
  readonly fault = signal<string | undefined>(undefined);
  private saving = false;

  constructor(
    private readonly id: string,
    private readonly host: CardHost,
  ) {
    const unsaved = host.readLocalDraft(id);
    if (unsaved) this.change(unsaved);
  }

  change(change: Partial<Draft>): void {
    this.draft.value = { ...this.draft.peek(), ...change };
    this.host.writeLocalDraft(this.id, this.draft.peek());
    if (!this.saving) this.save();
  }

  /** What the hub has, which never overwrites what it has yet to be sent. */
  receive(draft: Draft): void {
    if (!this.saving && !this.fault.peek()) this.draft.value = draft;
  }

  /** The hub's stored draft is older than a copy that another tab left unsaved when it closed. */
  load(stored: Draft): void {
    this.receive(this.host.readLocalDraft(this.id) ?? stored);
  }

  /** Takes up what another tab has written to the browser's copy. That tab saves it. */
  followLocalCopy(): void {
    this.draft.value = this.host.readLocalDraft(this.id) ?? this.draft.peek();
  }

  private async save(): Promise<void> {
    this.saving = true;
    try {
      let saved: Draft | undefined;
      while (saved !== this.draft.peek()) {
        const isLong = JSON.stringify(this.draft.peek()).length > LONG_DRAFT;
        if (isLong) await new Promise((resolve) => setTimeout(resolve, GATHER_FOR));
        saved = this.draft.peek();
        const merged = await this.host.saveDraft(this.id, saved);
        // After more keys, the next save is merged in its turn.
        if (merged && saved === this.draft.peek()) {
          saved = merged;
          this.draft.value = merged;
        }
      }
      this.host.writeLocalDraft(this.id, undefined);
      this.fault.value = undefined;
    } catch (error) {
      this.fault.value = `Your draft is only in this window. ${messageOf(error)}`;
    } finally {
      this.saving = false;
    }
  }
}
