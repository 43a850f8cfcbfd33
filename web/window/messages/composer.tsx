import { HOUR } from "../../../server/protocol/limits.ts";
import type { AgentView } from "../../../server/protocol/page-calls.ts";
import { isQueued } from "../../../server/protocol/records.ts";
import { isComposing } from "../../card/arming.ts";
import { AttachButton, Attachments } from "../../card/attachments.tsx";
import { IconButton } from "../../card/buttons.tsx";
import { isSendChord } from "../../card/hooks.ts";
import { onDemand } from "../../card/on-demand.tsx";
import { ErrorLine, TextBox } from "../../card/text.tsx";
import { connection } from "../../transport/socket.ts";
import { agents, fullNameOf, listedAgents } from "../agents.ts";
import {
  changeDraft,
  chooseRecipient,
  draft,
  focusMessageBox,
  hasDraft,
  messageFault,
  messageUploads,
  noteFocus,
  recipient,
  sendingMessage,
  sendMessage,
  unsent,
} from "./messages.ts";

const SentList = onDemand(async () => (await import("./sent-list.tsx")).SentList);

function labelOf(view: AgentView | undefined): string {
  if (!view) return "an agent that has gone";
  if (view.present) return fullNameOf(view.agent);
  const unread = view.messages.filter(isQueued).length;
  return `${fullNameOf(view.agent)} (gone${unread > 0 ? `, ${unread} unread` : ""})`;
}

/** Its unread messages stay listed, to be copied or passed on. */
function isLongGone({ present, messages }: AgentView): boolean {
  return !present && messages.every(({ sentAt }) => Date.now() - sentAt > HOUR);
}

function Recipient() {
  const to = recipient.value;
  const offered = listedAgents.value.filter((view) => view === to || !isLongGone(view));
  const others = offered.filter((view) => view !== to);
  // The order stays as it is when the recipient changes, so that arrow keys reach every agent.
  const choices = others.length < offered.length ? offered : [to, ...others];
  return (
    <span id="recipient" class="recipient note" title={to?.agent.project}>
      To{" "}
      {others.length === 0 ? (
        labelOf(to)
      ) : (
        <select
          aria-label="Send to"
          value={to?.agent.id ?? ""}
          disabled={sendingMessage.value}
          onChange={(event) => chooseRecipient(event.currentTarget.value)}
        >
          {choices.map((view) => (
            <option key={view?.agent.id} value={view?.agent.id ?? ""}>
              {labelOf(view)}
            </option>
          ))}
        </select>
      )}
    </span>
  );
}

function problem(): string | undefined {
  if (messageFault.value) return messageFault.value;
  if (sendingMessage.value && connection.value !== "connected")
    return "Not sent yet. It goes when the connection is back.";
  if (!hasDraft.value || recipient.value?.present) return undefined;
  const canChoose = listedAgents.value.some(({ present }) => present);
  return `That agent has gone. ${canChoose ? "Pick another to send this to." : "Your message is kept for the next one."}`;
}

function send(): void {
  focusMessageBox();
  sendMessage();
}

function onKeyDown(event: KeyboardEvent): void {
  if (!isSendChord(event) || isComposing(event)) return;
  event.preventDefault();
  if (!event.repeat) send();
}

function onFocusChange({ type, currentTarget, relatedTarget }: FocusEvent): void {
  const movesWithin = (currentTarget as Node).contains(relatedTarget as Node | null);
  if (!movesWithin) noteFocus(type === "focusin");
}

/** For writing to an agent while it works. It stands outside the card, because a message answers nothing. */
export function Composer() {
  const needsList = unsent.value.length > 0 || [...agents.value.values()].some(({ messages }) => messages.length > 0);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: these are heard for the controls inside.
    <footer class="composer stack" onKeyDown={onKeyDown} onFocusIn={onFocusChange} onFocusOut={onFocusChange}>
      {needsList && <SentList />}
      <Attachments uploads={messageUploads} />
      <ErrorLine text={problem()} />
      <div class="message-row">
        <Recipient />
        <div class="entry">
          <TextBox
            aria-label="Message"
            aria-describedby="recipient"
            placeholder="Message…"
            value={draft.value.text}
            onText={(text) => changeDraft({ text })}
          />
          <AttachButton uploads={messageUploads} label="Add files to the message" />
          <IconButton
            icon="send"
            label="Send message"
            disabled={!hasDraft.value || !recipient.value?.present || sendingMessage.value}
            onClick={send}
          />
        </div>
      </div>
    </footer>
  );
}
