import { computed, effect, signal } from "@preact/signals";
import { call, connection, onEvent } from "../transport/socket.ts";
import { storedSignal } from "../transport/storage.ts";
import { labelsOf } from "./agents.ts";
import { canClose } from "./arrival.ts";
import { reportFault } from "./faults.ts";
import { liveCard } from "./navigation.ts";
import { isShutOut } from "./phone/access.ts";
import { openRequests, unseenFailures } from "./requests.ts";

const ACTIVITY_EVERY = 500;
/** No event reaches the page when the keyboard leaves the window from inside one of its frames. */
const FOCUS_CHECK_EVERY = 500;
/** A busy browser tells the page late that the keyboard has left, and a person needs a moment to notice a request. */
const NOTICED_AFTER = 1000;

export const pinned = storedSignal("sessionStorage", "pinned", false);

const wantsNotifications = storedSignal("localStorage", "notify", false);
const permission = signal(window.Notification?.permission);
export const notifies = computed(() => wantsNotifications.value && permission.value === "granted");

export const visible = signal(!document.hidden);

export const hasKeyboard = signal(document.hasFocus());

/**
 * Whether a person would notice a new request in this page. A covered window still counts as visible, so one that can
 * make way for another must have the keyboard too.
 */
export const attentive = computed(
  () => pinned.value || (visible.value ? hasKeyboard.value || !canClose() : notifies.value),
);

export async function toggleNotifications(): Promise<void> {
  wantsNotifications.value = !notifies.value;
  if (!wantsNotifications.value) return;
  permission.value = await window.Notification?.requestPermission();
  if (!notifies.value) reportFault("This browser does not allow notifications from this page.");
}

export function announcePresence(): void {
  call("presence", { attentive: attentive.value }).catch(reportFault);
}

/** The hub sends no notification while the person is at a page, also if they are only reading. */
function reportActivity(): void {
  let reportedAt = -Infinity;
  const report = ({ timeStamp }: Event) => {
    if (timeStamp - reportedAt < ACTIVITY_EVERY || connection.value !== "connected") return;
    reportedAt = timeStamp;
    call("active", {}).catch(reportFault);
  };
  for (const type of ["pointerdown", "pointermove", "keydown", "wheel"]) {
    window.addEventListener(type, report, { capture: true, passive: true });
  }
}

/** The count, on a colour that stands for the project. */
function iconFor(count: number, project: string): string {
  const hue = [...project].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  const fill = count > 0 ? `hsl(${hue} 60% 40%)` : "#6b7080";
  const text = `<text x="16" y="23" text-anchor="middle" font-family="sans-serif" font-weight="700" font-size="20" fill="#fff">${count > 9 ? "9+" : count || "?"}</text>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="8" fill="${fill}"/>${text}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

function checkFocus(): void {
  hasKeyboard.value = document.hasFocus();
}

/** The person may have left as a request was on its way, and the hub must then open another window for it. */
function confirmRequests(): void {
  onEvent((event) => {
    if (event.event !== "request") return;
    setTimeout(() => {
      checkFocus();
      call("confirmShown", { id: event.summary.id }).catch(reportFault);
    }, NOTICED_AFTER);
  });
}

export function startPresence(): void {
  reportActivity();
  confirmRequests();
  setInterval(checkFocus, FOCUS_CHECK_EVERY);
  for (const type of ["focus", "blur"]) window.addEventListener(type, () => setTimeout(checkFocus));
  document.addEventListener("visibilitychange", () => {
    visible.value = !document.hidden;
  });
  effect(() => {
    if (connection.value === "connected") announcePresence();
  });

  effect(() => {
    const count = openRequests.value.length;
    const lead = liveCard.value?.isOpen.value ? liveCard.value.summary.value : openRequests.value[0];
    const project = lead ? labelsOf(lead.agent).project : "";
    // The browser's history keeps a page's title, and a permission's title is a command that can hold a secret.
    const subject = lead?.prompt?.topic === "permission" ? "Permission" : lead?.title;
    const idleTitle = unseenFailures.value.length > 0 ? "Failed – popask" : "popask";
    const title = count > 0 ? `(${count}) ${subject} – ${project} – popask` : idleTitle;
    document.title = isShutOut.value ? "popask" : title;
    const [icon, href] = [document.querySelector("link[rel=icon]"), iconFor(count, project)];
    if (icon?.getAttribute("href") !== href) icon?.setAttribute("href", href);
  });
}
