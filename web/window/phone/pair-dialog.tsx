import { signal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { encode } from "uqr";
import { messageOf } from "../../../server/protocol/errors.ts";
import { Dialog } from "../../card/dialog.tsx";
import { ErrorLine } from "../../card/text.tsx";
import { call, onEvent } from "../../transport/socket.ts";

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

export function PairDialog({ onClose }: { onClose(): void }) {
  const link = useSignal<string | undefined>(undefined);
  const fault = useSignal<string | undefined>(undefined);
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

  return (
    <Dialog title="Pair a phone" onClose={onClose}>
      <p role="status">{justPaired.value && `${justPaired.value} is paired, and can answer from now on.`}</p>
      {link.value && !justPaired.value && (
        <>
          <QrCode text={link.value} />
          <p>Scan this with the phone’s camera. It works once, for 10 minutes.</p>
          <code class="pairing-link">{link.value}</code>
        </>
      )}
      <ErrorLine text={fault.value} />
      <p class="note">
        <code>popask devices</code> lists the browsers that can answer, and revokes them.
      </p>
    </Dialog>
  );
}
