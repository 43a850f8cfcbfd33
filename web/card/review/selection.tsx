import { useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useRef } from "preact/hooks";
import { Button } from "../buttons.tsx";
import { useWindowEvents } from "../hooks.ts";
import { useKeyScope } from "../keyboard.ts";
import { type Passage, useNotes } from "./notes.ts";

/** What is selected of one text node. */
export interface SelectedText {
  node: Text;
  start: number;
  end: number;
}

/** Controls, labels and notes are drawn among the text, and are no part of it. */
export const NOT_TEXT =
  ".note-card, .copy, .selection-button, .outline, .diff-list, .diff-tools, .diff-head, .diff-more, .gutter, .ending, [hidden]";

/** The selected text inside `root`. A selection often begins or ends in a node of which it holds nothing. */
function selectedIn(root: Element): SelectedText[] {
  const selection = getSelection();
  const range = selection && !selection.isCollapsed ? selection.getRangeAt(0) : undefined;
  if (!range?.intersectsNode(root)) return [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const parts: SelectedText[] = [];
  if (root.contains(range.startContainer)) walker.currentNode = range.startContainer;
  for (let node: Node | null = walker.currentNode; node; node = walker.nextNode()) {
    if (!(node instanceof Text)) continue;
    if (range.comparePoint(node, 0) > 0) break;
    if (range.comparePoint(node, node.length) < 0 || node.parentElement?.closest(NOT_TEXT)) continue;
    const start = node === range.startContainer ? range.startOffset : 0;
    parts.push({ node, start, end: node === range.endContainer ? range.endOffset : node.length });
  }
  const hasWords = ({ node, start, end }: SelectedText) => node.data.slice(start, end).trim() !== "";
  return parts.slice(Math.max(parts.findIndex(hasWords), 0), parts.findLastIndex(hasWords) + 1);
}

/** A selection that runs out of a `diff` fence belongs to the text around it. */
function reachesTextAround(root: Element): boolean {
  const text = root.parentElement?.closest(".noted-text");
  if (!text) return false;
  // A fence that holds neither end of the selection lies wholly inside it, so its text need not be walked.
  const holdsAnEnd = [getSelection()?.anchorNode, getSelection()?.focusNode].some((end) => end && root.contains(end));
  return !holdsAnEnd || selectedIn(text).some(({ node }) => !root.contains(node));
}

function lastBoxOf({ node, start, end }: SelectedText): DOMRect | undefined {
  const range = new Range();
  range.setStart(node, start);
  range.setEnd(node, end);
  return [...range.getClientRects()].at(-1);
}

interface Offer {
  passage: Passage;
  top: number;
  left: number;
  isAbove?: boolean;
  /** The block in focus, when no text is selected. */
  block?: HTMLElement;
}

interface Props {
  /** A positioned element that holds both the text and this button. */
  root: RefObject<HTMLElement | null>;
  passageOf(selected: SelectedText[]): Passage | undefined;
  passageOfBlock?(focused: Element): Passage | undefined;
}

const BUTTON_WIDTH = 150;
const BUTTON_ROOM = 50;

/** "Note on selection", beside the selected text or the block in focus. */
export function SelectionButton({ root, passageOf, passageOfBlock }: Props) {
  const notes = useNotes();
  const offer = useSignal<Offer | undefined>(undefined);
  const button = useRef<HTMLButtonElement>(null);

  function currentOffer(container: HTMLElement): Offer | undefined {
    const selected = selectedIn(container);
    const last = selected.at(-1);
    if (last && reachesTextAround(container)) return undefined;
    const focused = document.activeElement as HTMLElement;
    const block = !last && container.contains(focused) ? focused : undefined;
    const passage = last ? passageOf(selected) : block && passageOfBlock?.(block);
    const box = last ? lastBoxOf(last) : block?.getBoundingClientRect();
    if (!passage || !box) return undefined;
    const frame = container.getBoundingClientRect();
    const left = Math.max(0, Math.min(box.right - frame.left - BUTTON_WIDTH / 2, frame.width - BUTTON_WIDTH));
    if (!last) return { passage, block, left, top: box.top - 14 - frame.top };
    // Under the last line the button would be cut off by the frame.
    const isAbove = box.bottom + BUTTON_ROOM > frame.bottom;
    return { passage, left, isAbove, top: (isAbove ? box.top - 6 : box.bottom + 6) - frame.top };
  }

  const pointer = useRef({ isDragging: false, isOnButton: false }).current;
  useWindowEvents(
    ["selectionchange", "focusin", "keyup", "pointerdown", "pointerup", "pointercancel"],
    ({ type, target }) => {
      // A touch clears the selection before its click arrives.
      if (type === "pointerdown") pointer.isOnButton = target === button.current;
      if (type.startsWith("pointer")) pointer.isDragging = type === "pointerdown";
      if (type === "keyup") pointer.isOnButton = false;
      if (pointer.isOnButton || !root.current || document.activeElement === button.current) return;
      offer.value = pointer.isDragging ? undefined : currentOffer(root.current);
    },
  );

  const offered = offer.value;
  const start = () => {
    if (!offered) return;
    getSelection()?.removeAllRanges();
    offer.value = undefined;
    notes.start(offered.passage, offered.block);
  };
  const takesEnter = (focused: Element) => offered && !focused.matches("button, a, summary, input, textarea");
  useKeyScope({
    bindings: (focused) => [takesEnter(focused) && { keys: ["Enter"], hint: ["Enter", "add a note"], run: start }],
  });
  if (!offered) return null;
  return (
    <Button
      label="Note on selection"
      ref={button}
      class="button selection-button"
      style={{ top: `${offered.top}px`, left: `${offered.left}px`, translate: offered.isAbove ? "0 -100%" : undefined }}
      onMouseDown={(event) => event.preventDefault()}
      onClick={start}
    />
  );
}
