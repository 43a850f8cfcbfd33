import { armed, keyMaySend } from "./arming.ts";
import { Button } from "./buttons.tsx";
import { listed, plural } from "./format.ts";
import { isSendChord, useLiveCard } from "./hooks.ts";
import type { LiveCard } from "./live-card.ts";

/** One way to answer a card. The frame draws its button and its line from this, and sends exactly this. */
export interface Action {
  label: string;
  /** What the hub's kind gets in `decide`. */
  answer: unknown;
  /** The answer in words, to follow "Submit sends". Use `quoted` for a label or the person's text. */
  says: string;
  /** A sentence about something in the answer that the person may not expect. */
  caution?: string;
  /** Why it cannot be sent yet. Pressing the button then shows this, or runs `onFault`. */
  fault?: string;
  onFault?(): void;
  /** It is the card's main button, which Ctrl+Enter stands for. */
  primary?: boolean;
  /** It sends nothing of what was entered but the comment and the files, as with Skip and Reject. */
  declines?: boolean;
  /** The answer holds the text of the card's main box, which is therefore not sent again as a comment. */
  holdsComments?: boolean;
  /** Its receiver takes no comment, so one that was typed is kept and left out. */
  takesNoWords?: boolean;
  /** Why Ctrl+Enter does not stand for this button at the moment. */
  blocksChord?: string;
  /** For a button that a bare Enter must never press. */
  ignoresEnter?: boolean;
  /** Something is still loading. */
  disabled?: boolean;
}

export const SKIP: Action = { label: "Skip", answer: { skip: true }, says: "no answer", declines: true };

const commentsOf = (liveCard: LiveCard, action: Action) =>
  action.holdsComments || action.takesNoWords ? "" : liveCard.draft.comments;

export function perform(liveCard: LiveCard, action: Action): void {
  if (action.disabled || !liveCard.isOpen.value) return;
  if (!action.fault) liveCard.send(action.answer, commentsOf(liveCard, action));
  else if (action.onFault) action.onFault();
  else liveCard.error.value = action.fault;
}

/** Whether a key may send this action. If not, the card says why. */
export function keyMayPerform(event: KeyboardEvent, action: Action, liveCard: LiveCard): boolean {
  const block = (isSendChord(event) && action.blocksChord) || (!action.declines && liveCard.keyboard.sendingBlock());
  if (block) liveCard.error.value = `Not sent. ${block}`;
  return !block && keyMaySend(event);
}

function sentence(liveCard: LiveCard, action: Action): string {
  if (action.fault) return liveCard.error.value ? "Nothing to send yet." : `Nothing to send yet. ${action.fault}`;
  const files = liveCard.draft.files.length + liveCard.uploads.underWay.value;
  const extras = [commentsOf(liveCard, action).trim() !== "" && "your comment", files > 0 && plural(files, "file")];
  const along = listed(extras.filter((extra) => extra !== false));
  return `${action.label} sends ${action.says}${along && `, with ${along}`}.`;
}

export function SendLine({ id, action }: { id: string; action: Action }) {
  const liveCard = useLiveCard();
  const answer = action.declines ? undefined : action.answer;
  const leftOut = liveCard.unsent({ answer, comments: commentsOf(liveCard, action) }).map(({ name }) => name);
  const cautions = [
    !action.fault && action.caution,
    leftOut.length > 0 && `Kept, but left out: ${listed(leftOut)}.`,
    !action.declines && !liveCard.error.value && liveCard.keyboard.sendingBlock(),
  ].filter(Boolean);
  return (
    <p id={id} class="send-line">
      {sentence(liveCard, action)} {cautions.length > 0 && <span class="caution">{cautions.join(" ")}</span>}
    </p>
  );
}

interface ButtonProps {
  action: Action;
  describedBy?: string;
  onHover(label?: string): void;
}

export function ActionButton({ action, describedBy, onHover }: ButtonProps) {
  const liveCard = useLiveCard();
  const onKeyDown = (event: KeyboardEvent) => {
    if ((event.key !== "Enter" && event.key !== " ") || isSendChord(event)) return;
    const ignored = action.ignoresEnter && event.key === "Enter";
    if (ignored || !keyMayPerform(event, action, liveCard)) event.preventDefault();
  };

  return (
    <Button
      label={action.label}
      class={action.primary ? "button primary" : "button"}
      data-action={action.label}
      aria-describedby={describedBy}
      disabled={liveCard.locked.value || !liveCard.isOpen.value || !armed.value || action.disabled}
      onClick={() => perform(liveCard, action)}
      onKeyDown={onKeyDown}
      onPointerMove={() => onHover(action.label)}
      onPointerLeave={() => onHover()}
    />
  );
}
