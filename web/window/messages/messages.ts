import { batch, computed, effect, signal } from "@preact/signals";
import { messageOf } from "../../../server/protocol/errors.ts";
import type { AgentView } from "../../../server/protocol/page-calls.ts";
import { type Attachment, isQueued, MESSAGE_BOX, type Message } from "../../../server/protocol/records.ts";
import { roleOf } from "../../../server/protocol/roles.ts";
import { newId } from "../../card/new-id.ts";
import { Uploads } from "../../card/uploads.ts";
import { call } from "../../transport/socket.ts";
import { storedSignal } from "../../transport/storage.ts";
import { agents, listedAgents } from "../agents.ts";
import { cardHost } from "../card-host.ts";
import { showsEntry } from "../history/state.ts";
import { liveCard } from "../navigation.ts";

export interface MessageDraft {
  text: string;
  files: Attachment[];
  /** Fixed at the first key, so that a message never changes hands because another card came up. */
  to?: string;
  /** Made at the first key too, so that a draft which two tabs hold is one message. */
  id?: string;
  /** The queued message that this one rewrites. */
  editing?: string;
}

export const BLANK: MessageDraft = { text: "", files: [] };

export const draft = storedSignal("localStorage", "message", BLANK);
/** Words that were taken back, or left by Stop editing, kept for as long as the window is open. */
export const unsent = storedSignal<MessageDraft[]>("sessionStorage", "unsent", []);
/** Words that only a closing window held. Drafts of cards and messages are stored already. */
export const handedOver = storedSignal<MessageDraft[]>("localStorage", "handed-over", []);
/** Changes when a closing window has stray text, which the person's window must ask for since it is never stored. */
export const strayTextOffer = storedSignal("localStorage", "offer", "");
/** The person has been in the message box since they were last in a card or the inbox. */
const wasWriting = storedSignal("sessionStorage", "writing", false);
export const messageFault = signal<string | undefined>(undefined);
export const sendingMessage = signal(false);
export const focusInComposer = signal(false);

export const messageUploads = new Uploads(
  cardHost,
  () => MESSAGE_BOX,
  () => draft.value.files,
  (files) => changeDraft({ files }),
  () => changeDraft({}),
);

export const hasDraft = computed(
  () => draft.value.text !== "" || draft.value.files.length > 0 || messageUploads.underWay.value > 0,
);

/** Whether the draft counts: it has content, or was emptied while it edits a message that is still queued. */
const inUse = computed(() => {
  const isEdited = (message: Message) => message.id === draft.value.editing && isQueued(message);
  return hasDraft.value || listedAgents.value.some(({ messages }) => messages.some(isEdited));
});

/** The recipient of an empty box, until another card comes up. */
const lastChosen = signal<string | undefined>(undefined);

/** The person has entered the box or picked a recipient, and is about to write. Sending or leaving ends it. */
let aboutToWrite = false;

/** The agent of the card on show, even if it has gone: a message under its card must not reach another. */
const agentOnShow = computed((): AgentView | undefined => {
  const agent = liveCard.value?.summary.value.agent;
  if (!agent || !roleOf(agent).comesBack) return undefined;
  return agents.value.get(agent.id) ?? { agent, present: false, messages: [] };
});

function findAgent(id: string): AgentView | undefined {
  return agents.value.get(id) ?? (agentOnShow.value?.agent.id === id ? agentOnShow.value : undefined);
}

export const recipient = computed(() => {
  const chosen = inUse.value ? draft.value.to : lastChosen.value;
  if (chosen !== undefined) return findAgent(chosen);
  return agentOnShow.value ?? listedAgents.value.findLast(({ present }) => present) ?? listedAgents.value.at(-1);
});

/** Words taken back from an agent that has gone. No recipient would bring them up, so they always show. */
export const strandedUnsent = computed(() => unsent.value.filter(({ to = "" }) => !agents.value.get(to)?.present));

/** Under a card whose asker takes no messages, a box addressed to some other agent would mislead. */
export const showsComposer = computed(() => {
  const hasRecipient = listedAgents.value.length > 0 && (!liveCard.value || agentOnShow.value !== undefined);
  return hasRecipient || strandedUnsent.value.length > 0 || hasDraft.value || focusInComposer.value;
});

export function changeDraft(change: Partial<MessageDraft>): void {
  batch(() => {
    messageFault.value = undefined;
    const soFar = inUse.value ? draft.value : BLANK;
    draft.value = { id: newId(), ...soFar, to: recipient.value?.agent.id ?? soFar.to, ...change };
    lastChosen.value = draft.value.to;
  });
}

export function chooseRecipient(to: string): void {
  aboutToWrite = true;
  changeDraft({ to });
}

export function noteFocus(inside: boolean): void {
  focusInComposer.value = inside;
  aboutToWrite = inside;
  if (inside) lastChosen.value = recipient.value?.agent.id;
}

/** Without this, focus would fall to the page when a button goes, and the next keys would answer the card. */
export function focusMessageBox(): void {
  document.querySelector<HTMLElement>(".composer textarea")?.focus();
}

/** After a reload or a look at History, the rest of a message must not become keys for the card. */
export function resumeMessage(): void {
  if (wasWriting.peek() && hasDraft.peek() && !showsEntry()) focusMessageBox();
}

document.addEventListener("focusin", ({ target }) => {
  const place = (target as Element).closest(".composer, .inbox, main:not(.history)");
  if (place) wasWriting.value = place.matches(".composer");
});

async function submitDraft(agent: string): Promise<void> {
  const { text, files, editing, id: freshId = newId() } = draft.value;
  const holder = [...agents.value.values()].find(({ messages }) => messages.some(({ id }) => id === editing));
  // Taken back first, so that no crash or race can leave it with both agents.
  if (editing && holder && holder.agent.id !== agent) await call("takeBack", { agent: holder.agent.id, id: editing });
  await call("message", { agent, id: editing ?? freshId, text, files: files.map(({ id }) => id) });

  // What was typed or attached while this was on its way is the start of the next message.
  const now = draft.value;
  aboutToWrite = false;
  draft.value = {
    to: agent,
    text: now.text.startsWith(text) ? now.text.slice(text.length) : now.text,
    files: now.files.filter((file) => !files.some(({ id }) => id === file.id)),
  };
}

/**
 * Waits for the message's files and for a word from the hub. A call cannot be recalled once it is made, so none is
 * made while the hub is away, and a change to the text meanwhile calls the sending off.
 */
function readyToSend(): Promise<boolean> {
  const { text } = draft.peek();
  let stopWatching = () => {};
  return new Promise<boolean>((resolve, reject) => {
    stopWatching = draft.subscribe((now) => {
      if (now.text === text) return;
      if (now.text !== "") messageFault.value = "Not sent, since you changed it. Send it again when it is ready.";
      resolve(false);
    });
    const uploaded = messageUploads.finished();
    uploaded.then((allWell) => call("active", {}).then(() => resolve(allWell && hasDraft.peek()), reject));
  }).finally(() => stopWatching());
}

export async function sendMessage(): Promise<void> {
  const to = recipient.value;
  if (!to?.present || !hasDraft.value || sendingMessage.value) return;
  sendingMessage.value = true;
  messageFault.value = undefined;
  try {
    if (await readyToSend()) await submitDraft(to.agent.id);
  } catch (error) {
    // A rewrite that came too late stays in the box, to be sent as a new message.
    draft.value = { ...draft.value, editing: undefined, id: newId() };
    messageFault.value = `Not sent. ${messageOf(error)}`;
  } finally {
    sendingMessage.value = false;
  }
}

// An empty box follows the card on show.
effect(() => {
  if (liveCard.value && !aboutToWrite) lastChosen.value = undefined;
});
