import { useLayoutEffect, useRef } from "preact/hooks";
import { MINUTE } from "../../../server/protocol/limits.ts";
import type { AgentView } from "../../../server/protocol/page-calls.ts";
import type { Agent, Message } from "../../../server/protocol/records.ts";
import { isComposing as isInputMethod } from "../../card/arming.ts";
import { AttachButton, Attachments, FileList } from "../../card/attachments.tsx";
import { folderName, moment } from "../../card/format.ts";
import { isSendChord } from "../../card/hooks.ts";
import { IconButton } from "../../card/icon.tsx";
import { TextBox } from "../../card/text.tsx";
import {
  compose,
  composing,
  correspondents,
  enterComposer,
  isComposing,
  messageFault,
  messageUploads,
  recipient,
  sendingMessage,
  sendMessage,
  stopComposing,
  takeBack,
} from "./messages.ts";

/** A delivered message is shown for a while, and then gives its room back to the card. */
const DELIVERED_SHOWN_FOR = 10 * MINUTE;

function nameOf({ name, project, conversation }: Agent): string {
  return `${name} in ${folderName(project)}${conversation ? ` (${conversation})` : ""}`;
}

function Sent({ message, to }: { message: Message; to: AgentView }) {
  const { id, text, attachments, deliveredAt } = message;
  const waiting = to.present ? "Queued" : "Unread: the agent has gone";
  return (
    <li>
      <p dir="auto">{text}</p>
      <FileList files={attachments} />
      <span class="note">{deliveredAt ? `Delivered ${moment(deliveredAt)}` : waiting}</span>
      {!deliveredAt && to.present && (
        <button
          type="button"
          class="link"
          aria-label="Edit message"
          disabled={isComposing.value}
          onClick={() => compose({ text, files: attachments, editing: id })}
        >
          Edit
        </button>
      )}
      {!deliveredAt && (
        <button type="button" class="link" onClick={() => takeBack(to.agent.id, id)}>
          Take back
        </button>
      )}
    </li>
  );
}

function SentList({ to }: { to: AgentView }) {
  const list = useRef<HTMLUListElement>(null);
  const shown = to.messages.filter(({ deliveredAt }) => !deliveredAt || Date.now() - deliveredAt < DELIVERED_SHOWN_FOR);
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [to.messages.at(-1)?.id]);
  if (shown.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard.
    <ul ref={list} class="sent" aria-label="Sent to the agent" tabIndex={0}>
      {shown.map((message) => (
        <Sent key={message.id} message={message} to={to} />
      ))}
    </ul>
  );
}

function onKeyDown(event: KeyboardEvent): void {
  if (!isSendChord(event) || isInputMethod(event)) return;
  event.preventDefault();
  if (!event.repeat) sendMessage();
}

/** For writing to an agent while it works. It stands outside the card, because a message answers nothing. */
export function Composer() {
  const to = recipient.value;
  const others = correspondents.value.filter((view) => view !== to);
  if (!to && (!isComposing.value || others.length === 0)) return null;
  const fault = messageFault.value ?? (isComposing.value && !to?.present ? "That agent has gone." : undefined);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: these are heard for the controls inside.
    <footer
      class="composer"
      onKeyDown={onKeyDown}
      onFocusIn={() => enterComposer(true)}
      onFocusOut={() => enterComposer(false)}
    >
      {to && <SentList to={to} />}
      <Attachments uploads={messageUploads} />
      {fault && (
        <p class="error" role="alert">
          {fault}
        </p>
      )}
      <div class="entry">
        <TextBox
          aria-label="Message"
          placeholder={others.length > 0 ? "Message…" : `Message ${to?.agent.name}…`}
          value={composing.value.text}
          onText={(text) => compose({ text })}
        />
        {others.length > 0 && (
          <select
            aria-label="Send to"
            value={to?.agent.id ?? ""}
            onChange={(event) => compose({ to: event.currentTarget.value, editing: undefined })}
          >
            {[...(to ? [to] : []), ...others].map(({ agent }) => (
              <option key={agent.id} value={agent.id}>
                {nameOf(agent)}
              </option>
            ))}
          </select>
        )}
        {composing.value.editing && <IconButton icon="close" label="Stop editing" onClick={stopComposing} />}
        <AttachButton uploads={messageUploads} label="Add files to the message" />
        <IconButton
          icon="send"
          label="Send message"
          disabled={!isComposing.value || !to?.present || sendingMessage.value}
          onClick={sendMessage}
        />
      </div>
    </footer>
  );
}
