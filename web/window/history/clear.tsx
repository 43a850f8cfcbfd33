import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { ClearCount } from "../../../server/protocol/page-calls.ts";
import { call } from "../../transport/socket.ts";
import { reportFault } from "../faults.ts";

const entries = (count: number) => `${count.toLocaleString("en")} ${count === 1 ? "entry" : "entries"}`;

function keptNote({ kept }: ClearCount): string {
  return kept > 0 ? ` ${entries(kept)} kept: not collected yet, or part of an exchange that is still going on.` : "";
}

interface ClearProps {
  project?: { path: string; label: string };
  onCleared(): void;
}

/** Asks before it deletes, and says how much will go. */
export function Clear({ project, onCleared }: ClearProps) {
  const asking = useSignal(false);
  const note = useSignal("");
  const deletes = useSignal(0);
  const firstButton = useRef<HTMLButtonElement>(null);

  useEffect(() => {
    if (!asking.value) return;
    let current = true;
    call("clearHistory", { project: project?.path, countOnly: true }).then((count) => {
      if (!current) return;
      deletes.value = count.deleted;
      note.value = `This deletes ${entries(count.deleted)} with any attachments, whatever the search.${keptNote(count)}`;
    }, reportFault);
    return () => {
      current = false;
      deletes.value = 0;
    };
  }, [asking.value, project?.path]);

  function toggle(): void {
    asking.value = !asking.value;
    note.value = "";
  }

  async function clear(): Promise<void> {
    toggle();
    firstButton.current?.focus();
    note.value = "Deleting…";
    const count = await call("clearHistory", { project: project?.path });
    note.value = `Deleted ${entries(count.deleted)}.${keptNote(count)}`;
    onCleared();
  }

  return (
    <div class="history-clear">
      <button ref={firstButton} type="button" class="button" onClick={toggle}>
        {asking.value ? "Keep it" : "Clear history"}
      </button>
      {asking.value && (
        <button
          type="button"
          class="button danger"
          disabled={deletes.value === 0}
          onClick={() => clear().catch(reportFault)}
        >
          Delete {project ? `the history of ${project.label}` : "all history"}
        </button>
      )}
      <p class="note" aria-live="polite">
        {note.value}
      </p>
    </div>
  );
}
