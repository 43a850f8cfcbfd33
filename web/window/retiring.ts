import { effect } from "@preact/signals";
import { newId } from "../card/new-id.ts";
import { forgetStrayText, strayText } from "../card/stray-keys.ts";
import { requestsWithSecrets } from "../card/typed-secrets.ts";
import { canClose } from "./arrival.ts";
import { handedOver, messageUploads, sendingMessage, strayTextOffer, unsent } from "./messages/messages.ts";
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

const mayMakeWay = () => !attentive.value && canClose() && !mustStay();

/** A window that is out of sight or covered makes way for the one that popask opens in its place. */
export function makeWay(): void {
  if (!mayMakeWay()) return;
  if (strayText.value) {
    strayTextOffer.value = newId();
    return;
  }
  handedOver.value = [...handedOver.value, ...unsent.value];
  window.close();
}

type StrayTextMessage = { wantedBy: string } | { to: string; text: string };

/** Stray text may be a password, so it goes from page to page in memory. Its window stays until another asks for it. */
function passStrayText(): void {
  const thisPage = newId();
  const channel = new BroadcastChannel("stray-text");
  const post = (message: StrayTextMessage) => channel.postMessage(message);
  channel.addEventListener("message", ({ data }: MessageEvent<StrayTextMessage>) => {
    if ("text" in data) {
      if (data.to === thisPage) strayText.value = [data.text, strayText.value].filter(Boolean).join("\n");
    } else if (strayText.value && mayMakeWay()) {
      post({ to: data.wantedBy, text: strayText.value });
      forgetStrayText();
      makeWay();
    }
  });
  effect(() => {
    if (!attentive.value || !strayTextOffer.value) return;
    strayTextOffer.value = "";
    post({ wantedBy: thisPage });
  });
}

/** The window that the person is at takes over the unsent words of those that made way. */
export function start(): void {
  passStrayText();
  effect(() => {
    if (!attentive.value || handedOver.value.length === 0) return;
    unsent.value = [...unsent.peek(), ...handedOver.value];
    handedOver.value = [];
  });
}
