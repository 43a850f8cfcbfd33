import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { isTextField } from "../../card/arming.ts";
import { Button } from "../../card/buttons.tsx";
import { CopyButton } from "../../card/copy.tsx";
import { useKeys } from "../../card/hooks.ts";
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
    if (event.key === "Escape" && !isTextField(event.target)) openHistory();
  });
  return (
    <nav class="entry-bar" aria-label="History entry">
      <Button label="Back" onClick={() => openHistory()} />
      {transcript.value !== null && <CopyButton text={transcript.value} />}
    </nav>
  );
}
