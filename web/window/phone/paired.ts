// What a page that comes through the proxy needs, and no other.

import { PAIRING_HEADER, PAIRING_PATH } from "../../../server/protocol/devices.ts";
import { loadLaterParts } from "../../card/later-parts.tsx";
import { currentCredential, identityOf, keepToken } from "../../transport/credentials.ts";
import { abandonSocket, call, connect, connection } from "../../transport/socket.ts";
import { reportFault } from "../faults.ts";
import { attentive } from "../presence.ts";
import { mayRestorePairing } from "./access.ts";
import icon from "./home-screen.png?no-inline";

const CHECK_EVERY = 10_000;
const FIRST_PATIENCE = 3000;
const LONGEST_PATIENCE = 30_000;

let deadline: ReturnType<typeof setTimeout> | undefined;

/** Each try gets longer than the last, so that a network which is only slow gets through. */
function abandonAfter(patience: number): void {
  deadline = setTimeout(() => {
    abandonSocket();
    abandonAfter(Math.min(patience * 2, LONGEST_PATIENCE));
  }, patience);
}

/** After sleep or a change of network a socket can look open and be dead. Only a reply shows that it is not. */
async function checkConnection(): Promise<void> {
  if (deadline !== undefined || document.hidden || connection.value === "locked") return;
  abandonAfter(FIRST_PATIENCE);
  await call("presence", { attentive: attentive.value }).catch(reportFault);
  clearTimeout(deadline);
  deadline = undefined;
}

/** Has the hub set the cookie that outlasts Safari's clearing of this page's storage. */
async function keepPairing(): Promise<void> {
  const identity = identityOf(currentCredential());
  if (!identity) return;
  const headers = { [PAIRING_HEADER]: `${identity.id}.${await identity.sign(PAIRING_PATH)}` };
  // After a failure, the next connection tries again.
  await fetch(PAIRING_PATH, { method: "POST", headers }).catch(() => {});
}

async function restorePairing(): Promise<void> {
  const reply = await fetch(PAIRING_PATH, { method: "POST" }).catch(() => undefined);
  // A proxy says 502 for a hub that is down.
  if (!reply || reply.status >= 500) return void setTimeout(restorePairing, FIRST_PATIENCE);
  if (reply.ok) {
    keepToken(await reply.text());
    connection.value = "connecting";
    connect();
  }
  mayRestorePairing.value = false;
}

function offerHomeScreenIcon(): void {
  for (const [rel, href] of Object.entries({ manifest: "/manifest.webmanifest", "apple-touch-icon": icon })) {
    document.head.append(Object.assign(document.createElement("link"), { rel, href }));
  }
}

export function startPairedPage(): void {
  connection.subscribe((state) => {
    if (state === "connected") {
      mayRestorePairing.value = false;
      keepPairing().catch(reportFault);
    } else if (state === "locked" && mayRestorePairing.value) restorePairing().catch(reportFault);
  });
  setInterval(checkConnection, CHECK_EVERY);
  document.addEventListener("visibilitychange", checkConnection);
  window.addEventListener("online", checkConnection);
  // A pairing link differs from this page's address only in its fragment, so opening it here loads nothing.
  window.addEventListener("hashchange", () => location.hash.startsWith("#ticket=") && location.reload());
  offerHomeScreenIcon();
  // These load at once, since the network may be gone unnoticed by the time that a card needs them.
  loadLaterParts().catch(reportFault);
}
