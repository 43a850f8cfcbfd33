import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { messageOf } from "../../../server/protocol/errors.ts";
import { MINUTE } from "../../../server/protocol/limits.ts";
import type { AgentView } from "../../../server/protocol/page-calls.ts";
import { isQueued, type Message } from "../../../server/protocol/records.ts";
import { LinkButton } from "../../card/buttons.tsx";
import { CopyButton } from "../../card/copy.tsx";
import { FileList } from "../../card/file-list.tsx";
import { plural } from "../../card/format.ts";
import { moment } from "../../card/moment.ts";
import { newId } from "../../card/new-id.ts";
import { wakeWords } from "../../card/stopped-agent.tsx";
import { Words } from "../../card/words.tsx";
import { call, connection } from "../../transport/socket.ts";
import { fullNameOf, labelsOf, listedAgents } from "../agents.ts";
import { reportFault } from "../faults.ts";
import { liveCard } from "../navigation.ts";
import {
  BLANK,
  changeDraft,
  draft,
  focusMessageBox,
  hasDraft,
  type MessageDraft,
  messageFault,
  recipient,
  strandedUnsent,
  unsent,
} from "./messages.ts";
import "./sent-list.css";

/** A delivered message is shown this long, and never under a card that was asked after it. */
const DELIVERED_SHOWN_FOR = 10 * MINUTE;

/** Messages whose Take back the hub has not confirmed. They can still be delivered. */
const takingBack = signal<string[]>([]);

async function takeBack({ id, text, attachments }: Message, agent: string): Promise<void> {
  focusMessageBox();
  takingBack.value = [...takingBack.value, id];
  try {
    await call("takeBack", { agent, id });
    unsent.value = [...unsent.value, { id, text, files: attachments, to: agent }];
  } catch (error) {
    messageFault.value = `Not taken back. ${messageOf(error)}`;
  } finally {
    takingBack.value = takingBack.value.filter((each) => each !== id);
  }
}

function putInBox(message: MessageDraft): void {
  changeDraft({ editing: undefined, ...message, id: newId() });
  focusMessageBox();
}

function stopEditing(original: Message): void {
  const { text, files } = draft.value;
  const changed = text !== original.text || files.length !== original.attachments.length;
  if (changed && hasDraft.value) unsent.value = [...unsent.value, { ...draft.value, editing: undefined }];
  draft.value = BLANK;
  focusMessageBox();
}

function stateOf({ id, deliveredAt, passedOn }: Message, to: AgentView): string {
  if (deliveredAt) return `Delivered ${moment(deliveredAt)}`;
  if (takingBack.value.includes(id)) {
    return connection.value === "connected"
      ? "Taking back…"
      : "Not taken back yet: no connection. It may still be delivered.";
  }
  if (!to.present && passedOn) return `Queued for the next agent in ${labelsOf(to.agent).project}`;
  if (!to.present) return `Unread: ${fullNameOf(to.agent)} has gone`;
  const queued = to === recipient.value ? "Queued" : `Queued for ${fullNameOf(to.agent)}`;
  return [queued, wakeWords(to.session)].filter(Boolean).join(". ");
}

function QueuedActions({ message, to }: { message: Message; to: AgentView }) {
  const { id, text, attachments } = message;
  if (draft.value.editing === id) {
    return <LinkButton label="Stop editing" onClick={() => stopEditing(message)} />;
  }
  const successor = listedAgents.value.findLast(({ present, agent }) => present && agent.project === to.agent.project);
  const next = to.present ? to : successor;
  // With no successor yet the hub keeps the message for one, since this window may be closed by then.
  const editOrPassOn = () =>
    next
      ? putInBox({ text, files: attachments, editing: id, to: next.agent.id })
      : call("passOn", { agent: to.agent.id, id }).catch(reportFault);
  return (
    <>
      {!to.present && <CopyButton text={[text, ...attachments.map(({ path }) => path)].join("\n")} class="link" />}
      <LinkButton
        label={to.present ? "Edit" : "Pass on"}
        aria-label={to.present ? "Edit message" : undefined}
        disabled={next ? hasDraft.value : message.passedOn}
        onClick={editOrPassOn}
      />
      <LinkButton label="Take back" onClick={() => takeBack(message, to.agent.id)} />
    </>
  );
}

function Sent({ message, to }: { message: Message; to: AgentView }) {
  const { id, text, attachments } = message;
  return (
    <li class="sent-message row wraps">
      <FileList files={attachments} />
      <Words text={text} />
      <span class="note" role="status">
        {attachments.length > 1 && `${plural(attachments.length, "file")} · `}
        {stateOf(message, to)}
      </span>
      {isQueued(message) && !message.corrects && !takingBack.value.includes(id) && (
        <QueuedActions message={message} to={to} />
      )}
    </li>
  );
}

function Unsent({ message }: { message: MessageDraft }) {
  const forget = () => {
    focusMessageBox();
    unsent.value = unsent.value.filter((each) => each !== message);
  };
  const restore = () => {
    putInBox(message);
    forget();
  };
  return (
    <p class="sent-message row wraps note">
      <span class="one-line" dir="auto">
        Not sent: {message.text || plural(message.files.length, "file")}
      </span>
      <LinkButton label="Put back in the box" disabled={hasDraft.value} onClick={restore} />
      <LinkButton label="Discard" aria-label="Discard these words" onClick={forget} />
    </p>
  );
}

/** The recipient's messages, those that its predecessors left unread, and the one being edited. */
function isShown(message: Message, to: AgentView): boolean {
  const current = recipient.value?.agent;
  const isRecipient = to.agent.id === current?.id;
  const shownSince = Math.max(Date.now() - DELIVERED_SHOWN_FOR, liveCard.value?.summary.value.createdAt ?? 0);
  if (message.deliveredAt) return isRecipient && message.deliveredAt >= shownSince;
  const leftUnread = !to.present && to.agent.project === current?.project;
  return isRecipient || leftUnread || message.id === draft.value.editing;
}

export function SentList() {
  const box = useRef<HTMLElement>(null);
  const current = recipient.value;
  const mailboxes = new Set([...listedAgents.value, ...(current ? [current] : [])]);
  const shown = [...mailboxes]
    .flatMap((to) => to.messages.filter((message) => isShown(message, to)).map((message) => ({ message, to })))
    .sort((a, b) => a.message.sentAt - b.message.sentAt);
  const kept = unsent.value.filter((each) => each.to === current?.agent.id || strandedUnsent.value.includes(each));
  useLayoutEffect(() => {
    box.current?.scrollTo(0, box.current.scrollHeight);
  }, [shown.at(-1)?.message.id, kept.length]);
  if (shown.length + kept.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard.
    <section ref={box} class="sent" tabIndex={0}>
      <ul aria-label="Sent to the agent">
        {shown.map((each) => (
          <Sent key={each.to.agent.id + each.message.id} {...each} />
        ))}
      </ul>
      {kept.map((message) => (
        <Unsent key={message.id} message={message} />
      ))}
    </section>
  );
}
