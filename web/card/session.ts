import { batch, computed, signal } from "@preact/signals";
import { messageOf } from "../../server/protocol/errors.ts";
import type { Card, CardContent, Summary } from "../../server/protocol/page-calls.ts";
import {
  type Draft,
  decidedByPerson,
  type ExplainTarget,
  outstandingExplanation,
} from "../../server/protocol/records.ts";
import { type DraftKeeper, hasWords, isEmpty } from "./drafts.ts";
import type { CardHost } from "./host.ts";
import { newId } from "./new-id.ts";
import { Uploads } from "./uploads.ts";

/** One request on show: what the hub knows of it, and what the person does to it. */
export class Session {
  readonly id: string;
  readonly card;
  readonly uploads: Uploads;
  /** The person has put something into this card, or chose to look at it, so it must not be taken away. */
  readonly touched = signal(false);
  readonly sending = signal(false);
  readonly error = signal<string | undefined>(undefined);
  /** Whether this page's answer is the one that stands. Unset until it has sent one. */
  readonly won = signal<boolean | undefined>(undefined);
  readonly summary = computed((): Summary => this.host.summaryOf(this.id) ?? this.card.value.summary);
  readonly isOpen = computed(() => this.card.value.summary.status === "pending");
  readonly locked = computed(() => this.sending.value || !this.isOpen.value);
  readonly explaining = computed(() => outstandingExplanation(this.card.value.thread) !== undefined);
  /** The draft was changed in this page, and not only in another. */
  edited = false;
  private readonly rendered: Map<string, string>;

  constructor(
    card: Card,
    readonly content: CardContent,
    readonly keeper: DraftKeeper,
    private readonly host: CardHost,
  ) {
    this.id = card.summary.id;
    this.card = signal(card);
    this.rendered = new Map([...content.html, ...card.threadHtml]);
    this.uploads = new Uploads(
      host,
      () => keeper.draft.value.files,
      (files) => this.change({ files }),
      () => this.touch(),
    );
    this.touched.value = this.isOpen.value && !isEmpty(keeper.draft.value);
  }

  get draft(): Draft {
    return this.keeper.draft.value;
  }

  html(source: string): string {
    return this.rendered.get(source) ?? "";
  }

  update(card: Card): void {
    for (const [source, html] of card.threadHtml) this.rendered.set(source, html);
    const overtaken = this.isOpen.value && card.outcome && !this.sending.value;
    // Only words that were never sent are worth holding a settled card for.
    if (overtaken) this.touched.value = !decidedByPerson(card.summary.status) && hasWords(this.draft);
    this.card.value = card;
  }

  touch(): void {
    if (this.isOpen.value) this.touched.value = true;
  }

  change(change: Partial<Draft>): void {
    batch(() => {
      this.touch();
      this.edited = true;
      this.error.value = undefined;
      this.keeper.change(change);
    });
  }

  async send(answer: unknown, comments = this.draft.comments): Promise<void> {
    if (this.locked.value) return;
    batch(() => {
      this.sending.value = true;
      this.touched.value = true;
      this.error.value = undefined;
    });
    try {
      if (!(await this.uploads.finished())) return;
      const files = this.draft.files.map(({ id }) => id);
      const won = await this.host.answer({ id: this.id, submission: newId(), answer, comments, files });
      batch(() => {
        this.won.value = won;
        this.touched.value = !won;
      });
    } catch (error) {
      this.error.value = `Not sent. ${messageOf(error)}`;
    } finally {
      // An answer that arrived keeps the card locked until its outcome is shown.
      this.sending.value = this.won.value !== undefined;
    }
  }

  /** What is in Comments goes with the question, and moves into the thread. */
  async explain(target: ExplainTarget): Promise<void> {
    const comment = this.draft.comments;
    try {
      await this.host.explain({ id: this.id, submission: newId(), ...target, comment });
      const { comments } = this.draft;
      if (comment && comments.startsWith(comment)) this.change({ comments: comments.slice(comment.length) });
    } catch (error) {
      this.error.value = messageOf(error);
    }
  }
}
