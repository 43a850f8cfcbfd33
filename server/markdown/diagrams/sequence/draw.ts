// The drawing library hangs notes and blocks on messages, which puts a note in the wrong branch. Here each step has a
// row of its own, so the drawing has the order of the source.

import { boxWidthOf, LOOP_WIDTH, OVERHANG, PADDING, placeColumns } from "./columns.ts";
import { drawLabel, labelOf } from "./label.ts";
import type { Head, Message, Note, Participant, Sequence, Step } from "./read.ts";

/** How far a block stands inside the one around it. */
const INSET = 6;
const FIGURE_HEIGHT = 30;
const LOOP_HEIGHT = 16;
const BAR_WIDTH = 8;

const LINE = 'fill="none" stroke="var(--_arrow)"';
const FRAME = 'fill="none" stroke="var(--_node-stroke)"';
const BOX = 'fill="var(--_node-fill)" stroke="var(--_node-stroke)"';
const PAPER = 'fill="var(--bg)" stroke="var(--_node-stroke)"';
const DASHED = 'stroke-dasharray="5 4"';

const HEADS: Record<Exclude<Head, "none">, string> = {
  filled: '<path d="M1 1 L10 5 L1 9 Z" fill="var(--_arrow)"/>',
  open: `<path d="M2 1 L10 5 L2 9" ${LINE}/>`,
  cross: `<path d="M0 1 L8 9 M0 9 L8 1" ${LINE} stroke-width="1.5"/>`,
};
const MARKER = 'markerWidth="11" markerHeight="10" refX="10" refY="5" orient="auto-start-reverse"';
const MARKERS = Object.entries(HEADS).map(([head, shape]) => `<marker id="${head}" ${MARKER}>${shape}</marker>`);

function rect(x: number, y: number, width: number, height: number, style: string): string {
  return `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="3" ${style}/>`;
}

function figure(x: number, top: number): string {
  const body = `M${x} ${top + 10} v10 l-7 8 m7 -8 l7 8 M${x - 8} ${top + 14} h16`;
  return `<circle cx="${x}" cy="${top + 5}" r="5" ${LINE}/><path d="${body}" ${LINE}/>`;
}

function deepestNesting(steps: Step[]): number {
  let [depth, deepest] = [0, 0];
  for (const { type } of steps) {
    if (type === "block") deepest = Math.max(deepest, ++depth);
    if (type === "end") depth--;
  }
  return deepest;
}

class Drawing {
  private readonly columns: number[];
  private readonly width: number;
  private readonly tints: string[] = [];
  private readonly bars: string[] = [];
  private readonly shapes: string[] = [];
  private readonly openBlocks: { top: number; tint?: string }[] = [];
  private readonly openBars: { column: number; top: number }[] = [];
  /** Where the next row starts. */
  private y = PADDING;

  constructor({ participants, steps }: Sequence) {
    const margin = PADDING + INSET * deepestNesting(steps);
    this.columns = placeColumns({ participants, steps }, margin);
    this.width = this.x(participants.length + 1) + margin;
  }

  draw({ participants, steps }: Sequence): string {
    this.header(participants);
    const top = this.y;
    this.y += PADDING;
    for (const step of steps) this.step(step);
    this.y += PADDING;
    for (const { column } of [...this.openBars]) this.endBar(column);

    const lifelines = participants.map((_, index) => {
      return `<path d="M${this.x(index + 1)} ${top} V${this.y}" ${FRAME} ${DASHED} opacity="0.5"/>`;
    });
    const height = this.y + PADDING;
    const size = `viewBox="0 0 ${this.width} ${height}" width="${this.width}" height="${height}"`;
    const layers = [...this.tints, ...lifelines, ...this.bars, ...this.shapes];
    return `<svg ${size}><defs>${MARKERS.join("")}</defs>${layers.join("\n")}</svg>`;
  }

  private x(column: number): number {
    return this.columns[column] ?? 0;
  }

  private header(participants: Participant[]): void {
    const heightOf = ({ name, isActor }: Participant) =>
      labelOf(name).height + PADDING + (isActor ? FIGURE_HEIGHT : PADDING);
    this.y += Math.max(...participants.map(heightOf));
    participants.forEach((participant, index) => {
      const [x, top] = [this.x(index + 1), this.y - heightOf(participant)];
      const [label, width] = [labelOf(participant.name), boxWidthOf(participant)];
      const shape = participant.isActor ? figure(x, top) : rect(x - width / 2, top, width, this.y - top, BOX);
      this.shapes.push(shape, drawLabel(label, x, this.y - PADDING - label.height));
    });
  }

  private step(step: Step): void {
    if (step.type === "message") this.message(step);
    if (step.type === "note") this.note(step);
    if (step.type === "block") this.startBlock(step.text, step.tint);
    if (step.type === "branch") this.branch(step.text);
    if (step.type === "end") this.endBlock();
    // A bar starts and ends at the arrow before it.
    if (step.type === "activate") this.openBars.push({ column: step.column, top: this.y - PADDING });
    if (step.type === "deactivate") this.endBar(step.column);
  }

  private message({ from, to, text, head, isDashed, isTwoWay }: Message): void {
    const [start, end, label] = [this.x(from), this.x(to), labelOf(text)];
    const top = this.y + PADDING / 2;
    const bottom = top + Math.max(label.height, LOOP_HEIGHT) + PADDING / 2;
    const ends = head === "none" ? [] : isTwoWay ? ["start", "end"] : ["end"];
    const markers = ends.map((side) => `marker-${side}="url(#${head})"`);
    const style = [LINE, isDashed ? DASHED : "", ...markers].join(" ");
    if (from === to) {
      this.shapes.push(`<path d="M${start} ${top} h${LOOP_WIDTH} V${bottom} H${start}" ${style}/>`);
      this.shapes.push(drawLabel(label, start + LOOP_WIDTH + PADDING, top, "start"));
    } else {
      this.shapes.push(`<path d="M${start} ${bottom} H${end}" ${style}/>`, drawLabel(label, (start + end) / 2, top));
    }
    this.y = bottom + PADDING;
  }

  private note({ side, from, to, text }: Note): void {
    const [first, last, label] = [this.x(from), this.x(to), labelOf(text)];
    const width = Math.max(label.width + 2 * PADDING, side === "over" ? last - first + 2 * OVERHANG : 0);
    const left = { left: first - PADDING - width, right: last + PADDING, over: (first + last - width) / 2 }[side];
    this.shapes.push(rect(left, this.y + 2, width, label.height + PADDING, PAPER));
    this.shapes.push(drawLabel(label, left + width / 2, this.y + 2 + PADDING / 2));
    this.y += label.height + 2 * PADDING;
  }

  /** The left side of the innermost open block. */
  private blockSide(): number {
    return PADDING + INSET * (this.openBlocks.length - 1);
  }

  private caption(text: string): void {
    const [left, label] = [this.blockSide(), labelOf(text)];
    if (text) {
      this.shapes.push(rect(left, this.y, label.width + 2 * PADDING, label.height + 4, PAPER));
      this.shapes.push(drawLabel(label, left + PADDING, this.y + 2, "start"));
    }
    this.y += label.height + PADDING;
  }

  private startBlock(text: string, tint?: string): void {
    this.openBlocks.push({ top: this.y, tint });
    this.caption(text);
  }

  private branch(text: string): void {
    const left = this.blockSide();
    this.shapes.push(`<path d="M${left} ${this.y} H${this.width - left}" ${FRAME} ${DASHED}/>`);
    this.caption(text);
  }

  private endBlock(): void {
    const left = this.blockSide();
    const { top = 0, tint } = this.openBlocks.pop() ?? {};
    const area = (style: string) => rect(left, top, this.width - 2 * left, this.y - top, style);
    // An outer tint ends later, and must lie under an inner one.
    if (tint) this.tints.unshift(area(`fill="${tint}"`));
    else this.shapes.push(area(FRAME));
    this.y += PADDING;
  }

  private endBar(column: number): void {
    const own = this.openBars.filter((bar) => bar.column === column);
    const bar = own.pop();
    if (!bar) return;
    this.openBars.splice(this.openBars.indexOf(bar), 1);
    const left = this.x(column) + ((own.length - 1) * BAR_WIDTH) / 2;
    this.bars.unshift(rect(left, bar.top, BAR_WIDTH, Math.max(this.y - PADDING - bar.top, PADDING), BOX));
  }
}

export function drawSequence(sequence: Sequence): string {
  return new Drawing(sequence).draw(sequence);
}
