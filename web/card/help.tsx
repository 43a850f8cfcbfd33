import { Dialog } from "./dialog.tsx";
import { ALT, MODIFIER } from "./format.ts";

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
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl>
        {KEYS.map(([meaning, ...keys]) => (
          <div key={meaning} class="row">
            <dt>{meaning}</dt>
            <dd class="row">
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
    </Dialog>
  );
}
