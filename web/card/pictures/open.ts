import type { LiveCard } from "../live-card.ts";

/** The live card behind each card on the page. A picture outside any card, as in a message, opens too. */
export const liveCards = new WeakMap<Element, LiveCard>();

document.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest<HTMLElement>(".picture");
  if (!button) return;
  const liveCard = liveCards.get(button.closest(".card") ?? button);
  (await import("./dialog.tsx")).openPicture(button, liveCard);
});
