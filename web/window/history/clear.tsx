import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { ClearCount } from "../../../server/protocol/page-calls.ts";
import { Button } from "../../card/buttons.tsx";
import { plural } from "../../card/format.ts";
import { DeleteButton } from "../../card/outcome.tsx";
import { call } from "../../transport/socket.ts";
import { reportFault } from "../faults.ts";

const entries = (count: number) => `${count.toLocaleString("en")} ${count === 1 ? "entry" : "entries"}`;

function keptNote({ kept }: ClearCount, uncollected?: boolean): string {
  const why = uncollected
    ? "on the way to an agent"
    : "not collected yet, or part of an exchange that is still going on";
  return kept > 0 ? ` ${entries(kept)} kept: ${why}.` : "";
}

interface ClearProps {
  project?: { path: string; label: string };
  /** It deletes the answers that no agent has collected, which Clear history keeps. */
  uncollected?: boolean;
  onCleared(): void;
}

/** Asks before it deletes, and says how much will go. */
export function Clear({ project, uncollected, onCleared }: ClearProps) {
  const asking = useSignal(false);
  const note = useSignal("");
  const counted = useSignal<ClearCount | undefined>(undefined);
  const firstButton = useRef<HTMLButtonElement>(null);

  useEffect(() => {
    if (!asking.value) return;
    let current = true;
    call("clearHistory", { project: project?.path, uncollected, countOnly: true }).then((count) => {
      if (!current) return;
      counted.value = count;
      const what = uncollected
        ? `${plural(count.deleted, "answer")} that no agent will then get,`
        : entries(count.deleted);
      note.value = `This deletes ${what} with any attachments, whatever the search.${keptNote(count, uncollected)}`;
    }, reportFault);
    return () => {
      current = false;
      counted.value = undefined;
    };
  }, [asking.value, project?.path, uncollected]);

  function askOrKeep(): void {
    asking.value = !asking.value;
    note.value = "";
  }

  async function clear(): Promise<void> {
    const ids = counted.value?.ids ?? [];
    askOrKeep();
    firstButton.current?.focus();
    note.value = "Deleting…";
    const count = await call("clearHistory", { project: project?.path, uncollected, ids });
    note.value = `Deleted ${entries(count.deleted)}.${keptNote(count, uncollected)}`;
    onCleared();
  }

  const startLabel = uncollected ? "Discard these answers" : "Clear history";
  const history = project ? `the history of ${project.label}` : "all history";
  return (
    <div class="history-clear row wraps">
      <Button label={asking.value ? "Keep it" : startLabel} ref={firstButton} onClick={askOrKeep} />
      {asking.value && (
        <DeleteButton
          label={`Delete ${uncollected ? "them" : history}`}
          disabled={!counted.value?.deleted}
          onDelete={() => clear().catch(reportFault)}
        />
      )}
      <p class="note" aria-live="polite">
        {note.value}
      </p>
    </div>
  );
}
