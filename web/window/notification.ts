import type { Summary } from "../../server/protocol/page-calls.ts";
import { call } from "../transport/socket.ts";
import { fullNameOf } from "./agents.ts";
import { show } from "./navigation.ts";
import { summaries } from "./requests.ts";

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
export async function notify(summary: Summary): Promise<void> {
  const { id, title, agent, failureUnseen, reported, status } = summary;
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
