import { batch, computed, signal } from "@preact/signals";
import { changesBetween, withChanges } from "../../server/protocol/draft-fields.ts";
import { messageOf } from "../../server/protocol/errors.ts";
import type { HostChoices } from "../../server/protocol/host-prompt.ts";
import type { Card, CardContent, Summary } from "../../server/protocol/page-calls.ts";
import { type Draft, type ExplainTarget, outstandingExplanation } from "../../server/protocol/records.ts";
import type { Objections } from "../../server/protocol/validation.ts";
import { carries, type DraftKeeper, isEmpty, type Sent, type TypedText } from "./drafts.ts";
import type { CardHost } from "./host.ts";
import { Keyboard } from "./keyboard.ts";
import { newId } from "./new-id.ts";
import { Uploads } from "./uploads.ts";
import { viewOf } from "./views.ts";

/** One request on show: what the hub knows of it, and what the person does to it. */
export class LiveCard {
  readonly id: string;
  readonly card;
  readonly keyboard: Keyboard = new Keyboard(this);
  uploads: Uploads;
  /** The person has put something into this card, or chose to look at it, so it must not be taken away. */
  readonly touched = signal(false);
  readonly sending = signal(false);
  readonly error = signal<string | undefined>(undefined);
  /** Why the comment may not be sent, with an answer or with Explain. */
  readonly commentFault = signal<string | undefined>(undefined);
  /** What a script's own checks said against the last answer, by question id. */
  readonly objections = signal<Objections | undefined>(undefined);
  /** Whether this page's answer is the one that stands. Unset until it has sent one. */
  readonly won = signal<boolean | undefined>(undefined);
  readonly summary = computed((): Summary => this.host.summaryOf(this.id) ?? this.card.value.summary);
  readonly isOpen = computed(() => this.card.value.summary.status === "pending");
  /** A replaced card takes keys until its successor is drawn, and then hands them on. */
  readonly locked = computed(() => this.sending.value || (!this.isOpen.value && !this.summary.value.replacedBy));
  readonly explaining = computed(() => {
    const { thread } = this.card.value;
    const onItsWay = this.lastExplain.value !== undefined && !thread.some(({ id }) => id === this.lastExplain.value);
    return onItsWay || outstandingExplanation(thread) !== undefined;
  });
  /** The request ended some other way while the person was at work on it, so their draft stays on show. */
  readonly interrupted = signal(false);
  private readonly lastExplain = signal<string | undefined>(undefined);
  /** The draft was changed in this page, and not only in another. */
  private edited = false;
  /** For a host's prompt: how it goes on after an approval. */
  readonly hostChoices = signal<HostChoices>({ mode: 0, rules: [] });
  /** Opens this settled card again, with its answer filled in. */
  startCorrection?: () => void;
  /** Set on a settled card that is open again for a correction. */
  cancelCorrection?: () => void;
  private successor?: LiveCard;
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
      () => this.latest().id,
      () => this.latest().draft.files,
      (files) => this.latest().change({ files }),
      () => this.latest().touch(),
    );
    this.touched.value = this.isOpen.value && !isEmpty(keeper.draft.value);
  }

  get draft(): Draft {
    return this.keeper.draft.value;
  }

  mockupAddress(html?: string): string | undefined {
    return html ? this.content.mockups?.find(([source]) => source === html)?.[1] : undefined;
  }

  html(source: string): string {
    return this.rendered.get(source) ?? "";
  }

  update(card: Card): void {
    for (const [source, html] of card.threadHtml) this.rendered.set(source, html);
    const endedElsewhere = this.isOpen.value && card.outcome && !this.sending.value;
    batch(() => {
      this.card.value = card;
      if (!endedElsewhere) return;
      const filesLeft =
        this.draft.files.length + this.uploads.underWay.value > (card.outcome?.attachments?.length ?? 0);
      // Only unsent words or files keep the card on show. A pick alone gives way to the next request.
      this.touched.value = filesLeft || this.unsent(card.outcome ?? {}).length > 0;
      this.interrupted.value = this.edited || this.touched.value || card.summary.replacedBy !== undefined;
    });
  }

  /** Carries on from the card that this one replaces, with its last keys and its uploads under way. */
  continueFrom(previous: LiveCard): void {
    previous.successor = this;
    this.uploads = previous.uploads;
    if (this.uploads.underWay.value > 0) this.touch();
    if (!previous.edited || !this.isOpen.value) return;
    const { spec } = this.content;
    const { moveDraft = (value: unknown) => value } = viewOf(spec.kind);
    const moved = (draft: Draft) => ({ ...draft, value: moveDraft(draft.value, previous.content.spec, spec) });
    // Only unsaved edits are applied. The hub has moved the saved draft, and another device may have edited it since.
    this.change(withChanges(this.draft, changesBetween(moved(previous.keeper.stored), moved(previous.draft))));
  }

  private latest(): LiveCard {
    return this.successor?.latest() ?? this;
  }

  /** Everything typed into the card that `sent` does not hold. */
  unsent({ answer, comments }: Sent): TypedText[] {
    const { spec } = this.content;
    const { draft } = this;
    const commentSent = [comments, ...Object.values(answer ?? {})].some((sent) => carries(sent, draft.comments));
    const texts = draft.value === undefined ? [] : viewOf(spec.kind).unsent(spec, draft.value, answer);
    const replaced = (draft.replaced ?? []).map(({ place, text }) => ({ name: `the earlier words in ${place}`, text }));
    return [...texts, ...(commentSent ? [] : [{ name: "your comment", text: draft.comments }]), ...replaced];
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

  private refusesComment(): boolean {
    if (this.commentFault.value) this.error.value = `Not sent. ${this.commentFault.value}`;
    return this.commentFault.value !== undefined;
  }

  /** Only the frame calls this, with the action that its line describes. */
  async send(answer: unknown, comments: string): Promise<void> {
    if (this.locked.value || this.refusesComment()) return;
    batch(() => {
      this.sending.value = true;
      this.touched.value = true;
      this.error.value = undefined;
      this.objections.value = undefined;
    });
    try {
      if (!(await this.uploads.finished())) return;
      const files = this.draft.files.map(({ id }) => id);
      const won = await this.host.answer({
        id: this.id,
        submission: newId(),
        answer,
        comments,
        files,
        hostChoices: this.summary.value.prompt && this.hostChoices.value,
      });
      if (typeof won === "object") {
        this.objections.value = won;
        return;
      }
      batch(() => {
        this.won.value = won;
        this.touched.value = !won;
        this.interrupted.value = !won;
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
    if (this.explaining.value || this.locked.value || this.refusesComment()) return;
    const [comment, submission] = [this.draft.comments, newId()];
    this.lastExplain.value = submission;
    try {
      await this.host.explain({ id: this.id, submission, ...target, comment });
      const { comments } = this.latest().draft;
      if (comment && comments.startsWith(comment)) this.latest().change({ comments: comments.slice(comment.length) });
    } catch (error) {
      this.lastExplain.value = undefined;
      this.error.value = messageOf(error);
    }
  }
}
