import { type Alignment, align } from "./align.ts";
import { type DrawnText, drawnTextOf } from "./drawn-text.ts";
import { BLOCK, captionOf, type Lines, linesOfBlock } from "./text-blocks.ts";

interface AlignedBlock extends Omit<DrawnText, "text"> {
  alignment?: Alignment;
}

function depthOf(block: Element): number {
  const outer = block.parentElement?.closest(BLOCK);
  return outer ? depthOf(outer) + 1 : 0;
}

/** The same for all the elements that a very long block is cut into. */
const keyOf = (block: HTMLElement) => `${linesOfBlock(block)} ${depthOf(block)} ${block.tagName}`;

function blockAround({ parentElement }: Text): HTMLElement | undefined {
  const captioned = parentElement?.closest("p.note")?.nextElementSibling;
  return parentElement?.closest<HTMLElement>(BLOCK) ?? captioned?.closest<HTMLElement>(BLOCK) ?? undefined;
}

/** Tells which line of its source each character of a drawn text is on. A block is aligned when first asked about. */
export class SourceMap {
  private readonly aligned = new Map<string, AlignedBlock>();
  private readonly startingAt = new Map<string | undefined, HTMLElement[]>();

  constructor(
    readonly blocks: HTMLElement[],
    readonly source: string[],
  ) {
    for (const block of blocks) {
      const { line } = block.dataset;
      if (!this.startingAt.has(line)) this.startingAt.set(line, []);
      this.startingAt.get(line)?.push(block);
    }
  }

  /** For an offset in the node, the first and last line that it may be on. They nearly always are one line. */
  linesIn(node: Text): ((offset: number) => Lines) | undefined {
    const block = blockAround(node);
    if (!block) return undefined;
    const [first, last] = linesOfBlock(block);
    const { starts, alignment } = this.alignedBlock(block);
    const start = starts.get(node);
    if (start === undefined || !alignment) return () => [first, last];
    return (offset) => [
      first + (alignment.earliest[start + offset] ?? 0),
      Math.min(first + (alignment.latest[start + offset] ?? Infinity), last),
    ];
  }

  /** The lines that an element draws, which are only some of its block's if that was cut. */
  linesOfPart(part: HTMLElement): Lines {
    const [first, last] = linesOfBlock(part);
    const { spans, alignment } = this.alignedBlock(part);
    const [start, end] = spans.get(part) ?? [];
    if (start === undefined || end === undefined || spans.size === 1 || !alignment) return [first, last];
    return [first + (alignment.earliest[start] ?? 0), Math.min(first + (alignment.latest[end] ?? Infinity), last)];
  }

  private alignedBlock(block: HTMLElement): AlignedBlock {
    const key = keyOf(block);
    const known = this.aligned.get(key);
    if (known) return known;
    const parts = this.startingAt.get(block.dataset.line)?.filter((each) => keyOf(each) === key) ?? [];
    const { text, starts, spans } = drawnTextOf(parts.flatMap((part) => [captionOf(part) ?? [], part].flat()));
    const [first, last] = linesOfBlock(block);
    // Exact text is drawn with its last line end.
    const lines = [...this.source.slice(first - 1, last), ...(text.endsWith("\n") ? [""] : [])];
    const aligned = { starts, spans, alignment: align(text, lines) };
    this.aligned.set(key, aligned);
    return aligned;
  }
}
