import { effect } from "@preact/signals";
import type { Summary } from "../../server/protocol/page-calls.ts";
import { call } from "../transport/socket.ts";
import { fullNameOf } from "./agents.ts";
import { reportFault } from "./faults.ts";
import { show } from "./navigation.ts";
import { notifies, visible } from "./presence.ts";
import { openRequests, summaries, unseenFailures } from "./requests.ts";

const PAUSE_CHECK_EVERY = 3000;

let latest: Summary | undefined;

function chime(): void {
  const audio = new AudioContext();
  const [tone, volume] = [new OscillatorNode(audio, { frequency: 880 }), new GainNode(audio, { gain: 0.08 })];
  volume.gain.exponentialRampToValueAtTime(0.001, 0.5);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  setTimeout(() => audio.close(), 600);
}

/** During `popask pause` it waits, and afterwards tells only of the latest request, if that still needs the person. */
async function notify(summary: Summary): Promise<void> {
  const { id, agent, failureUnseen, reported, status, prompt } = summary;
  // A desktop keeps its notifications, and a command can hold a secret.
  const title = prompt?.topic === "permission" ? "A permission" : summary.title;
  latest = summary;
  while (await call("isPaused", {})) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_CHECK_EVERY));
    if (latest !== summary || !document.hidden || summaries.value.get(id)?.status !== status) return;
  }
  const body = failureUnseen ? `${reported === "overruled" ? "Too late" : "Failed"}: ${title}` : title;
  const notification = new Notification(fullNameOf(agent), { body, tag: id });
  notification.onclick = () => {
    window.focus();
    show(id);
  };
  chime();
}

/** Tells of each new request or failure while the page is hidden. */
export function start(): void {
  let known = new Set<string>();
  effect(() => {
    const news = [...unseenFailures.value, ...openRequests.value];
    const fresh = news.findLast(({ id, status }) => !known.has(id + status));
    known = new Set(news.map(({ id, status }) => id + status));
    if (fresh && !visible.peek() && notifies.peek()) notify(fresh).catch(reportFault);
  });
}
