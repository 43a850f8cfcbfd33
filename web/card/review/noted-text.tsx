import { batch, useSignal } from "@preact/signals";
import { type ComponentChildren, createPortal, Fragment } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type DraftNote, linesOf } from "../../../server/protocol/review/note-draft.ts";
import { DiffView } from "../diff/diff-view.tsx";
import { linesOfNote } from "../diff/places.ts";
import { useKeyScope } from "../keyboard.ts";
import { type DiffFence, takeOverFences } from "./diff-fences.ts";
import { rangeOfNote } from "./highlight.ts";
import { NoteCard } from "./note-card.tsx";
import { type Passage, useNotes } from "./notes.ts";
import { Outline } from "./outline.tsx";
import { passageOfSelection } from "./passage.ts";
import { SelectionButton } from "./selection.tsx";
import { SourceMap } from "./source-map.ts";
import { BLOCK, blockOfNote, passageOfBlock } from "./text-blocks.ts";

const subjectOf = ({ opensAt }: DiffFence) => ({ is: "sent" as const, linesBefore: opensAt });

/** A table may scroll sideways and a summary is a control, so Tab stops at each. */
const OWN_TAB_STOP = ".table, summary";

/** A note must not be sent unseen from inside something that is folded. */
function unfoldAround(element: Element): void {
  const details = element.parentElement?.closest("details");
  if (!details) return;
  details.open = true;
  unfoldAround(details);
}

/** The element that holds a block's notes. A list item keeps it inside, above any list of its own. */
function newSlot(block: HTMLElement): HTMLElement {
  const slot = Object.assign(document.createElement("div"), { className: "note-slot" });
  if (block.matches("li")) block.insertBefore(slot, block.querySelector(":scope > :is(ul, ol)"));
  else block.after(slot);
  unfoldAround(slot);
  return slot;
}

/** A very long block is cut into several elements, and a note goes under the one that draws its quote. */
function blockFor(note: DraftNote, range: Range | undefined, blocks: HTMLElement[]): HTMLElement | undefined {
  const block = blockOfNote(blocks, note);
  if (!block?.hasAttribute("data-continued")) return block;
  return range?.endContainer.parentElement?.closest<HTMLElement>(BLOCK) ?? block;
}

/** In a diff's source, a note on a file's lines is drawn at the lines of the source that hold them. */
function inSource(note: DraftNote): DraftNote {
  return note.span ? { ...note, side: undefined, line: note.span[0], end_line: note.span[1] } : note;
}

function PlacedNotes({ map, notes }: { map: SourceMap; notes: DraftNote[] }) {
  const slots = useRef(new Map<HTMLElement, HTMLElement>()).current;
  const ranges = useMemo(() => notes.map((note) => (note.side ? undefined : rangeOfNote(map, note))), [map, notes]);
  useLayoutEffect(() => {
    const shown = ranges.flatMap((range, index) => (range && !notes[index]?.removed ? range : []));
    if ("highlights" in CSS) CSS.highlights.set("noted", new Highlight(...shown));
  }, [ranges]);
  const cards = notes.map((note, index) => {
    const card = <NoteCard id={note.id} quotes />;
    const block = note.side ? undefined : blockFor(note, ranges[index], map.blocks);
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
  /** Gives a passage the place that its note will name, where that is not a line of this text. */
  place?(passage: Passage): Passage;
  /** Called whenever more of the text has been drawn. */
  onDrawn?(root: Element): void;
}

/** A text whose passages take notes, with each note under its passage and each `diff` fence as a diff. */
export function NotedText({ source, isMarkdown, children, place = (passage) => passage, onDrawn }: Props) {
  const notes = useNotes();
  const [root, text] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const map = useSignal<SourceMap | undefined>(undefined);
  const fences = useSignal<DiffFence[]>([]);
  // In exact text a lone CR is shown as a character, and starts no line.
  const lines = useMemo(() => (isMarkdown ? linesOf(source) : source.split(/\r?\n/)), []);

  useLayoutEffect(() => {
    const element = text.current as HTMLElement;
    const survey = () =>
      batch(() => {
        if (isMarkdown) fences.value = takeOverFences(element, source, fences.peek());
        onDrawn?.(element);
        const blocks = [...element.querySelectorAll<HTMLElement>(BLOCK)];
        map.value = new SourceMap(blocks, lines);
        // One stop for Tab. The arrow keys reach the other blocks.
        const stops = notes.isEditable ? blocks.filter((block) => !block.matches("ul, ol, [hidden]")) : [];
        for (const [index, block] of stops.entries())
          block.tabIndex = index === 0 || block.matches(OWN_TAB_STOP) ? 0 : -1;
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
        const stops = map.peek()?.blocks.filter((block) => block.hasAttribute("tabindex")) ?? [];
        if (key === "ArrowUp") stops.reverse();
        // A block that is folded away does not take the focus.
        for (const stop of stops.slice(stops.indexOf(focused as HTMLElement) + 1)) {
          stop.focus();
          if (document.activeElement === stop) break;
        }
      };
      return [{ keys: ["ArrowDown", "ArrowUp"], hint: ["↑ ↓", "move"], run: move }];
    },
  });

  const places = notes.places.value;
  const fenceOfEach = useMemo(
    () => places.map((note) => fences.value.find((each) => linesOfNote(subjectOf(each), each.sections, note)[0])),
    [places, fences.value],
  );
  const onText = useMemo(() => places.filter((_note, index) => !fenceOfEach[index]).map(inSource), [fenceOfEach]);
  const placed = (passage?: Passage) => passage && place(passage);
  useLayoutEffect(() => {
    for (const fence of fenceOfEach) if (fence) unfoldAround(fence.slot);
  }, [fences.value]);
  return (
    <div ref={root} class="noted-text">
      {isMarkdown && map.value && <Outline blocks={map.value.blocks} lineCount={lines.length} />}
      <div ref={text}>{useMemo(() => children, [])}</div>
      {notes.isEditable && (
        <SelectionButton
          root={root}
          passageOf={(selected) => placed(map.value && passageOfSelection(selected, map.value, fences.value))}
          passageOfBlock={(block) => placed(passageOfBlock(block, lines))}
        />
      )}
      {fences.value.map((fence) =>
        createPortal(<DiffView sections={fence.sections} subject={subjectOf(fence)} isPart />, fence.slot),
      )}
      {map.value && <PlacedNotes map={map.value} notes={onText} />}
    </div>
  );
}
