import { effect } from "@preact/signals";
import { newId } from "../card/new-id.ts";
import { strayText } from "../card/stray-keys.ts";
import { requestsWithSecrets } from "../card/typed-secrets.ts";
import { canClose } from "./arrival.ts";
import { handedOver, messageUploads, sendingMessage, unsent } from "./messages/messages.ts";
import { liveCard } from "./navigation.ts";
import { attentive } from "./presence.ts";
import { byAge } from "./requests.ts";

/** Whether the window holds something that no other window could show. */
function mustStay(): boolean {
  const card = liveCard.value;
  const isSending = sendingMessage.value || (card?.isOpen.value && card.sending.value);
  const isUploading = messageUploads.underWay.value + (card?.uploads.underWay.value ?? 0) > 0;
  const showsUnsentWords = card?.interrupted.value && card.touched.value;
  const holdsSecret = byAge.value.some(({ id, state }) => requestsWithSecrets.has(id) && state !== "delivered");
  return Boolean(holdsSecret || isSending || isUploading || showsUnsentWords);
}

/** A window that is out of sight or covered makes way for the one that popask opens in its place. */
export function makeWay(): void {
  if (attentive.value || !canClose() || mustStay()) return;
  const stray = strayText.value ? [{ id: newId(), text: strayText.value, files: [] }] : [];
  handedOver.value = [...handedOver.value, ...unsent.value, ...stray];
  window.close();
}

/** The window that the person is at takes over the unsent words of those that made way. */
export function start(): void {
  effect(() => {
    if (!attentive.value || handedOver.value.length === 0) return;
    unsent.value = [...unsent.peek(), ...handedOver.value];
    handedOver.value = [];
  });
}
