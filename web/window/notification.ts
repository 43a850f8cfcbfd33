import type { Summary } from "../../server/protocol/page-calls.ts";
import { fullNameOf } from "./agents.ts";
import { show } from "./navigation.ts";

function chime(): void {
  const audio = new AudioContext();
  const [tone, volume] = [new OscillatorNode(audio, { frequency: 880 }), new GainNode(audio, { gain: 0.08 })];
  volume.gain.exponentialRampToValueAtTime(0.001, 0.5);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  setTimeout(() => audio.close(), 600);
}

export function notify({ id, title, agent, failureUnseen, reported }: Summary): void {
  const body = failureUnseen ? `${reported === "overruled" ? "Too late" : "Failed"}: ${title}` : title;
  const notification = new Notification(fullNameOf(agent), { body, tag: id });
  notification.onclick = () => {
    window.focus();
    show(id);
  };
  chime();
}
