import { signal, useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { encode } from "uqr";
import { messageOf } from "../../../server/protocol/errors.ts";
import { IconButton } from "../../card/icon.tsx";
import { call, onEvent } from "../../transport/socket.ts";
import { showsPairing } from "./state.ts";
import "../../card/dialog.css";
import "./pair-dialog.css";

/** The name of the device that has just used a code. */
const justPaired = signal<string | undefined>(undefined);

onEvent((event) => {
  if (event.event === "paired") justPaired.value = event.name;
});

function QrCode({ text }: { text: string }) {
  const { data, size } = encode(text, { border: 4 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr-code" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="Pairing code">
      <path d={squares.join("")} />
    </svg>
  );
}

export function PairDialog() {
  const dialog = useRef<HTMLDialogElement>(null);
  const link = useSignal<string | undefined>(undefined);
  const fault = useSignal<string | undefined>(undefined);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useEffect(() => {
    justPaired.value = undefined;
    call("pair", {}).then(
      (made) => {
        link.value = made;
      },
      (error) => {
        fault.value = messageOf(error);
      },
    );
  }, []);
  const onClose = () => {
    showsPairing.value = false;
  };

  return (
    <dialog ref={dialog} class="small-dialog pairing" aria-labelledby="pairing-title" onClose={onClose}>
      <header>
        <h2 id="pairing-title">Pair a phone</h2>
        <IconButton icon="close" label="Close" onClick={() => dialog.current?.close()} />
      </header>
      <p role="status">{justPaired.value && `${justPaired.value} is paired, and can answer from now on.`}</p>
      {link.value && !justPaired.value && (
        <>
          <QrCode text={link.value} />
          <p>Scan this with the phone’s camera. It works once, for 10 minutes.</p>
          <code>{link.value}</code>
        </>
      )}
      {fault.value && (
        <p class="error" role="alert">
          {fault.value}
        </p>
      )}
      <p class="note">
        <code>popask devices</code> lists the browsers that can answer, and revokes them.
      </p>
    </dialog>
  );
}
