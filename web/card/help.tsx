import { useLayoutEffect, useRef } from "preact/hooks";
import { MODIFIER } from "./format.ts";
import { IconButton } from "./icon.tsx";

const KEYS: [meaning: string, ...keys: string[]][] = [
  ["Move through the options", "↑", "↓"],
  ["Pick by number", "1–9"],
  ["Tick or untick", "Space"],
  ["Pick the recommended option", "R"],
  ["Ask the agent to explain this option", "E"],
  ["Filter a long list", "/"],
  ["Send the picked option", "Enter"],
  ["Send or approve", `${MODIFIER} Enter`],
  ["Previous or next request", "[", "]"],
  ["The same, from a text box", "Alt ↑", "Alt ↓"],
  ["Show these keys", "?"],
];

export function Help({ onClose }: { onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="help" aria-labelledby="help-title" onClose={onClose}>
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
    </dialog>
  );
}
