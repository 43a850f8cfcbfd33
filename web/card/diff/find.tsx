import { batch, useSignal } from "@preact/signals";
import { useMemo, useRef } from "preact/hooks";
import { useKeyScope } from "../keyboard.ts";
import type { DiffState, LineOf } from "./state.ts";

function search({ sections }: DiffState, query: string): LineOf[] {
  const wanted = query.toLowerCase();
  if (wanted === "") return [];
  return sections.flatMap((section) =>
    section.lines.filter(({ text }) => text.toLowerCase().includes(wanted)).map((line) => ({ section, line })),
  );
}

/** Searches every line of a diff, also in files that are folded. */
export function Find({ state }: { state: DiffState }) {
  const input = useRef<HTMLInputElement>(null);
  const query = useSignal("");
  const position = useSignal(0);
  const matches = useMemo(() => search(state, query.value), [query.value, state.widenings.value]);

  function show(among: LineOf[], index: number): void {
    const place = (index + among.length) % among.length || 0;
    const match = among[place];
    batch(() => {
      position.value = place;
      state.found.value = match?.line;
      if (match) state.fold(match.section, false);
    });
    if (!match) return;
    const reveal = () =>
      state.elements.get(match.section)?.querySelector(".found")?.scrollIntoView({ block: "center" });
    requestAnimationFrame(reveal);
  }

  useKeyScope({
    bindings: (focused) =>
      focused === input.current && [
        { keys: ["Enter"], hint: ["Enter", "next match"], run: () => show(matches, position.value + 1) },
        { keys: ["Shift+Enter"], hint: ["Shift Enter", "previous"], run: () => show(matches, position.value - 1) },
      ],
  });
  const onInput = ({ currentTarget: { value } }: { currentTarget: HTMLInputElement }) => {
    query.value = value;
    show(search(state, value), 0);
  };
  return (
    <span class="diff-find row">
      <span class="note" role="status">
        {query.value && (matches.length > 0 ? `${position.value + 1} of ${matches.length}` : "No match")}
      </span>
      <input
        ref={input}
        type="search"
        aria-label="Find in diff"
        placeholder="Find"
        value={query.value}
        onInput={onInput}
      />
    </span>
  );
}
