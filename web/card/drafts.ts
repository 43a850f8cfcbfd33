import { signal } from "@preact/signals";
import { changesBetween, EMPTY_DRAFT, withChanges } from "../../server/protocol/draft-fields.ts";
import { messageOf } from "../../server/protocol/errors.ts";
import type { DraftEdit } from "../../server/protocol/page-calls.ts";
import type { Draft } from "../../server/protocol/records.ts";
import type { CardHost } from "./host.ts";

/** Sending this much at each key makes typing lag, so the keys are gathered for a moment. */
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

/** One request's draft: what the hub has, under the edits that it has yet to save. The browser keeps a copy of those. */
export class DraftKeeper {
  readonly draft = signal(EMPTY_DRAFT);
  readonly fault = signal<string | undefined>(undefined);
  /** The draft as the hub last told it. */
  stored = EMPTY_DRAFT;
  private readonly unsaved = new Map<string, DraftEdit>();
  private saving = false;

  constructor(
    private readonly id: string,
    private readonly host: Pick<CardHost, "saveEdits" | "readLocalEdits" | "writeLocalEdits">,
  ) {
    this.followLocalCopy();
  }

  change(change: Partial<Draft>): void {
    const before = this.draft.peek();
    this.draft.value = { ...before, ...change };
    for (const [field, content] of changesBetween(before, this.draft.peek())) {
      const last = this.unsaved.get(field);
      const storedAt = this.stored.edited?.[field]?.at;
      const at = Math.max(Date.now(), (last?.at ?? 0) + 1, (storedAt ?? 0) + 1);
      // While a field has an unsaved edit, the person does not see the hub's newer versions of it, so `seen` stays.
      this.unsaved.set(field, { field, content, at, seen: last ? last.seen : storedAt });
    }
    this.writeLocalCopy();
    this.save();
  }

  receive(stored: Draft): void {
    this.stored = stored;
    const changes = [...this.unsaved.values()].map(({ field, content }): [string, unknown] => [field, content]);
    const next = withChanges(stored, changes);
    // The hub's reply to each key must not redraw the card.
    if (changesBetween(this.draft.peek(), next).length > 0) this.draft.value = next;
  }

  /** Takes the draft that came with a card, unless the hub has told of a draft while that card was loading. */
  load(stored: Draft): void {
    if (this.stored === EMPTY_DRAFT) this.receive(stored);
  }

  /** Takes up the edits of the browser's other tabs, which may close before the hub has them. */
  followLocalCopy(): void {
    for (const edit of this.localEdits()) {
      const known = this.unsaved.get(edit.field) ?? this.stored.edited?.[edit.field];
      if (edit.at > (known?.at ?? 0)) this.unsaved.set(edit.field, edit);
    }
    this.receive(this.stored);
    this.save();
  }

  private localEdits(): DraftEdit[] {
    const copy = this.host.readLocalEdits(this.id) ?? [];
    if (Array.isArray(copy)) return copy;
    return changesBetween(EMPTY_DRAFT, copy).map(([field, content]) => ({ field, content, at: 1 }));
  }

  /** Adds this tab's unsaved edits to the browser's copy, and takes out those up to the ones just `saved`. */
  private writeLocalCopy(saved: DraftEdit[] = []): void {
    const known = [...saved, ...this.unsaved.values()];
    const isNewer = (edit: DraftEdit) => known.every(({ field, at }) => field !== edit.field || at < edit.at);
    const edits = [...this.localEdits().filter(isNewer), ...this.unsaved.values()];
    this.host.writeLocalEdits(this.id, edits.length > 0 ? edits : undefined);
  }

  private async save(): Promise<void> {
    if (this.saving) return;
    this.saving = true;
    try {
      while (this.unsaved.size > 0) {
        const isLong = JSON.stringify(this.draft.peek()).length > LONG_DRAFT;
        if (isLong) await new Promise((resolve) => setTimeout(resolve, GATHER_FOR));
        const edits = [...this.unsaved.values()];
        const stored = await this.host.saveEdits(this.id, edits);
        for (const edit of edits) if (this.unsaved.get(edit.field) === edit) this.unsaved.delete(edit.field);
        this.writeLocalCopy(edits);
        this.receive(stored);
      }
      this.fault.value = undefined;
    } catch (error) {
      this.fault.value = `Your draft is only in this window. ${messageOf(error)}`;
    } finally {
      this.saving = false;
    }
  }
}
