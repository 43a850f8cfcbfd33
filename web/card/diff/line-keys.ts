import type { RefObject } from "preact";
import { useKeyScope } from "../keyboard.ts";
import type { DiffState } from "./state.ts";

/** The keys of a diff's line buttons: arrows move, with Shift they pick a range, and Enter opens a note. */
export function useLineKeys(root: RefObject<HTMLElement | null>, state: DiffState): void {
  useKeyScope({
    bindings(focused) {
      const here = focused.matches("button.gutter") ? state.lineAt(focused) : undefined;
      if (!here) return [];
      const move = ({ key, shiftKey }: KeyboardEvent) => {
        const buttons = [...(root.current?.querySelectorAll<HTMLElement>("button.gutter") ?? [])];
        const next = buttons[buttons.indexOf(focused as HTMLElement) + (key === "ArrowDown" ? 1 : -1)];
        const there = state.lineAt(next);
        if (shiftKey && there) state.pick(here, there);
        if (!shiftKey) state.picked.value = undefined;
        next?.focus({ preventScroll: true });
        next?.scrollIntoView({ block: "nearest" });
      };
      const note = ({ shiftKey }: KeyboardEvent) => state.note(here, focused as HTMLElement, shiftKey);
      return [
        { keys: ["Enter", "Shift+Enter"], hint: ["Enter", "add a note"], run: note },
        { keys: ["ArrowDown", "ArrowUp"], hint: ["↑ ↓", "move, with Shift for a range"], run: move },
      ];
    },
  });
}
