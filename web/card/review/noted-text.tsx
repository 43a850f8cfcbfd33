import { batch, useSignal } from "@preact/signals";
import { type ComponentChildren, createPortal, Fragment } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type DraftNote, linesOf } from "../../../server/protocol/checks/note-draft.ts";
import { DiffView } from "../diff/diff-view.tsx";
import { linesOfNote } from "../diff/places.ts";
import { useKeyScope } from "../keyboard.ts";
import { type DiffFence, takeOverFences } from "./diff-fences.ts";
import { NoteCard } from "./note-card.tsx";
import { useNotes } from "./notes.ts";
import { Outline } from "./outline.tsx";
import { SelectionButton } from "./selection.tsx";
import { BLOCK, blockOfNote, passageOfBlock, passageOfSelection, rangeOfNote } from "./text-blocks.ts";

const subjectOf = ({ opensAt }: DiffFence) => ({ is: "sent" as const, linesBefore: opensAt });

/** The element that holds a block's notes. A list item keeps it inside, above any list of its own. */
function newSlot(block: HTMLElement): HTMLElement {
  const slot = Object.assign(document.createElement("div"), { className: "note-slot" });
  if (block.matches("li")) block.insertBefore(slot, block.querySelector(":scope > :is(ul, ol)"));
  else block.after(slot);
  return slot;
}

function PlacedNotes({ blocks, notes }: { blocks: HTMLElement[]; notes: DraftNote[] }) {
  const slots = useRef(new Map<HTMLElement, HTMLElement>()).current;
  useLayoutEffect(() => {
    const ranges = notes.flatMap((note) => (note.removed || note.side ? [] : (rangeOfNote(blocks, note) ?? [])));
    if ("highlights" in CSS) CSS.highlights.set("noted", new Highlight(...ranges));
  }, [blocks, notes]);
  const cards = notes.map((note) => {
    const card = <NoteCard id={note.id} quotes />;
    const block = note.side ? undefined : blockOfNote(blocks, note);
    if (block && !slots.has(block)) slots.set(block, newSlot(block));
    const slot = block && slots.get(block);
    return <Fragment key={note.id}>{slot ? createPortal(card, slot) : card}</Fragment>;
  });
  return <>{cards}</>;
}

interface Props {
  source: string;
  isMarkdown: boolean;
  /** The text, drawn once. */
  children: ComponentChildren;
  /** Called whenever more of the text has been drawn. */
  onDrawn?(root: Element): void;
}

/** A text whose passages take notes, with each note under its passage and each `diff` fence as a diff. */
export function NotedText({ source, isMarkdown, children, onDrawn }: Props) {
  const notes = useNotes();
  const [root, text] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const blocks = useSignal<HTMLElement[] | undefined>(undefined);
  const fences = useSignal<DiffFence[]>([]);
  // In exact text a lone CR is shown as a character, and starts no line.
  const lines = useMemo(() => (isMarkdown ? linesOf(source) : source.split(/\r?\n/)), []);

  useLayoutEffect(() => {
    const element = text.current as HTMLElement;
    const survey = () =>
      batch(() => {
        if (isMarkdown) fences.value = takeOverFences(element, source, fences.peek());
        onDrawn?.(element);
        blocks.value = [...element.querySelectorAll<HTMLElement>(BLOCK)];
        // One stop for Tab. The arrow keys reach the other blocks.
        const stops = notes.isEditable ? blocks.value.filter((block) => !block.matches("ul, ol, [hidden]")) : [];
        for (const [index, block] of stops.entries()) block.tabIndex = index === 0 ? 0 : -1;
      });
    const hasBlocks = (node: Node) => node instanceof Element && (node.matches(BLOCK) || node.querySelector(BLOCK));
    // A long text is drawn piece by piece. It is looked over when that pauses.
    let timer: number | undefined;
    const observer = new MutationObserver((changes) => {
      if (!changes.some(({ addedNodes }) => [...addedNodes].some(hasBlocks))) return;
      clearTimeout(timer);
      timer = window.setTimeout(survey, 100);
    });
    survey();
    observer.observe(element, { childList: true, subtree: true });
    return () => {
      observer.disconnect();
      clearTimeout(timer);
    };
  }, []);

  useKeyScope({
    bindings(focused) {
      if (!focused.matches(BLOCK) || !text.current?.contains(focused)) return [];
      const move = ({ key }: KeyboardEvent) => {
        const stops = blocks.peek()?.filter((block) => block.hasAttribute("tabindex")) ?? [];
        stops[stops.indexOf(focused as HTMLElement) + (key === "ArrowDown" ? 1 : -1)]?.focus();
      };
      return [{ keys: ["ArrowDown", "ArrowUp"], hint: ["↑ ↓", "move"], run: move }];
    },
  });

  const places = notes.places.value;
  const onText = useMemo(
    () => places.filter((note) => fences.value.every((each) => !linesOfNote(subjectOf(each), each.sections, note)[0])),
    [places, fences.value],
  );
  return (
    <div ref={root} class="noted-text">
      {isMarkdown && blocks.value && <Outline blocks={blocks.value} lineCount={lines.length} />}
      <div ref={text}>{useMemo(() => children, [])}</div>
      {notes.isEditable && (
        <SelectionButton
          root={root}
          passageOf={(selected) =>
            selected.every(({ node }) => node.parentElement?.closest(".diff"))
              ? undefined
              : passageOfSelection(selected, lines, isMarkdown)
          }
          passageOfBlock={(block) => passageOfBlock(block, lines)}
        />
      )}
      {fences.value.map((fence) =>
        createPortal(<DiffView sections={fence.sections} subject={subjectOf(fence)} isPart />, fence.slot),
      )}
      {blocks.value && <PlacedNotes blocks={blocks.value} notes={onText} />}
    </div>
  );
}
