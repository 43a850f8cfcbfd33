import { computed, effect, signal } from "@preact/signals";
import { messageOf } from "../../../server/protocol/errors.ts";
import type { Attachment } from "../../../server/protocol/records.ts";
import { newId } from "../../card/new-id.ts";
import { Uploads } from "../../card/uploads.ts";
import { call } from "../../transport/socket.ts";
import { storedSignal } from "../../transport/storage.ts";
import { cardHost } from "../card-host.ts";
import { session } from "../navigation.ts";
import { agents } from "../requests.ts";

interface Composing {
  text: string;
  files: Attachment[];
  /** Fixed at the first key, so that a message never changes hands because another card came up. */
  to?: string;
  /** Made at the first key too, so that a draft which two tabs hold is one message. */
  id?: string;
  /** The queued message that this one rewrites. */
  editing?: string;
}

const BLANK: Composing = { text: "", files: [] };

export const composing = storedSignal("localStorage", "message", BLANK);
export const messageFault = signal<string | undefined>(undefined);
export const isComposing = computed(() => composing.value.text !== "" || composing.value.files.length > 0);

/** Agents that can be written to, or that left a message unread. */
export const correspondents = computed(() =>
  [...agents.value.values()].filter(
    ({ present, messages }) => present || messages.some(({ deliveredAt }) => !deliveredAt),
  ),
);

export const recipient = computed(() => {
  const { to } = composing.value;
  const all = correspondents.value;
  const find = (id?: string) => all.find(({ agent }) => agent.id === id);
  if (to && isComposing.value) return find(to) ?? agents.value.get(to);
  return find(to) ?? find(session.value?.summary.value.agent.id) ?? all.at(-1);
});

export function compose(change: Partial<Composing>): void {
  messageFault.value = undefined;
  composing.value = { id: newId(), ...composing.value, to: recipient.value?.agent.id, ...change };
}

export const inComposer = signal(false);

export function enterComposer(inside: boolean): void {
  inComposer.value = inside;
  if (inside) composing.value = { ...composing.value, to: recipient.value?.agent.id };
}

export function stopComposing(): void {
  composing.value = { ...BLANK, to: composing.value.to };
}

export const messageUploads = new Uploads(
  cardHost,
  () => composing.value.files,
  (files) => compose({ files }),
);

export const sendingMessage = signal(false);

export async function sendMessage(): Promise<void> {
  const to = recipient.value;
  if (!to?.present || sendingMessage.value) return;
  sendingMessage.value = true;
  try {
    if (!(await messageUploads.finished())) return;
    const { text, files, editing, id = newId() } = composing.value;
    await call("message", { agent: to.agent.id, id: editing ?? id, text, files: files.map((file) => file.id) });
    // What was typed while this was on its way is the start of the next message.
    const typed = composing.value.text;
    composing.value = { ...BLANK, to: to.agent.id, text: typed.startsWith(text) ? typed.slice(text.length) : typed };
  } catch (error) {
    // A rewrite that came too late stays in the box, to be sent as a new message.
    composing.value = { ...composing.value, editing: undefined, id: newId() };
    messageFault.value = messageOf(error);
  } finally {
    sendingMessage.value = false;
  }
}

export function takeBack(agent: string, id: string): void {
  call("takeBack", { agent, id }).catch((error) => {
    messageFault.value = messageOf(error);
  });
}

// While it is not in use, the box follows the card on show.
effect(() => {
  if (session.value && !isComposing.peek() && !inComposer.peek()) composing.value = BLANK;
});
