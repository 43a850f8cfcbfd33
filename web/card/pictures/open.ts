import type { Session } from "../session.ts";

/** The session behind each card on the page. A picture outside any card, as in a message, opens too. */
export const cardSessions = new WeakMap<Element, Session>();

document.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest<HTMLElement>(".picture");
  if (!button) return;
  const session = cardSessions.get(button.closest(".card") ?? button);
  (await import("./dialog.tsx")).openPicture(button, session);
});
