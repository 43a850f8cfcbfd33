import { useLayoutEffect, useRef } from "preact/hooks";
import { ALT, MODIFIER } from "./format.ts";
import { IconButton } from "./icon.tsx";
import "./dialog.css";
import "./help.css";

const KEYS: [meaning: string, ...keys: string[]][] = [
  ["Move through the options", "↑", "↓"],
  ["Tick or untick", "Space"],
  ["Pick an option; on a picked one, send or move on", "Enter"],
  ["Send, or approve if you wrote no comment", `${MODIFIER} Enter`],
  ["In a short list: pick by number", "1–9"],
  ["Pick the recommended option", `${ALT} R`],
  ["Ask for an explanation", `${ALT} E`],
  ["Reject", `${ALT} N`],
  ["Tick Always allow", `${ALT} A`],
  ["In a long list: filter, or clear the filter", "/", "Esc"],
  ["A second line in a form’s text field", "Shift Enter"],
  ["Scroll", "PgUp", "PgDn"],
  ["Previous or next request", "[", "]"],
  ["The same, from a text box", `${ALT} ↑`, `${ALT} ↓`],
  ["Show these keys", "?"],
];

export function Help({ onClose }: { onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="small-dialog help" aria-labelledby="help-title" onClose={onClose}>
      <div class="help-title">
        <h2 id="help-title">Keyboard shortcuts</h2>
        <IconButton icon="close" label="Close" onClick={() => dialog.current?.close()} />
      </div>
      <dl>
        {KEYS.map(([meaning, ...keys]) => (
          <div key={meaning}>
            <dt>{meaning}</dt>
            <dd>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
      <p class="note">
        Words that you type go into Other on its row, into the filter of a long list, and otherwise into Comments.
      </p>
    </dialog>
  );
}
