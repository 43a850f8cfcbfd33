import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { CopyButton } from "../../card/copy.tsx";
import { shortcutOf, useKeys } from "../../card/hooks.ts";
import { call } from "../../transport/socket.ts";
import { reportFault } from "../faults.ts";
import { liveCard } from "../navigation.ts";
import { openHistory } from "./state.ts";

/** Above a card that was opened from History. */
export function EntryBar() {
  const { id, revision } = liveCard.value?.summary.value ?? {};
  const transcript = useSignal<string | null>(null);
  useEffect(() => {
    if (!id) return;
    call("transcript", { id }).then((text) => {
      transcript.value = text;
    }, reportFault);
  }, [id, revision]);
  useKeys((event) => {
    if (shortcutOf(event) === "Escape") openHistory();
  });
  return (
    <nav class="entry-bar" aria-label="History entry">
      <button type="button" class="button" onClick={() => openHistory()}>
        Back
      </button>
      {transcript.value !== null && <CopyButton text={transcript.value} label="Copy" />}
    </nav>
  );
}
