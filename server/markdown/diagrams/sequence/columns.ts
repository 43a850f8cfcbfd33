// Spaces the lifelines of a sequence diagram so that every label has room.

import { labelOf } from "./label.ts";
import type { Participant, Sequence, Step } from "./read.ts";

export const PADDING = 8;
/** How far a message to oneself swings out. */
export const LOOP_WIDTH = 28;
/** How far a note over several lifelines reaches past the outer ones. */
export const OVERHANG = 20;
const NARROWEST_BOX = 64;

/** The least distance between two columns. */
type Need = [left: number, right: number, distance: number];

export function boxWidthOf({ name }: Participant): number {
  return Math.max(labelOf(name).width + 2 * PADDING, NARROWEST_BOX);
}

function aroundColumn(column: number, width: number): Need[] {
  return [
    [column - 1, column, width / 2],
    [column, column + 1, width / 2],
  ];
}

function needsOf(step: Step, rightEdge: number): Need[] {
  if (!("text" in step)) return [];
  const width = labelOf(step.text).width + 4 * PADDING;
  if (step.type === "block" || step.type === "branch") return [[0, rightEdge, width]];
  const [left, right] = [Math.min(step.from, step.to), Math.max(step.from, step.to)];
  if (step.type === "message") return [left < right ? [left, right, width] : [left, left + 1, width + LOOP_WIDTH]];
  if (step.side === "left") return [[left - 1, left, width]];
  if (step.side === "right") return [[right, right + 1, width]];
  return left < right ? [[left, right, width - 2 * OVERHANG]] : aroundColumn(left, width);
}

/** The x of the left edge, of each lifeline, and of the right edge. */
export function placeColumns({ participants, steps }: Sequence, margin: number): number[] {
  const boxes = [0, ...participants.map(boxWidthOf), 0];
  const needs = steps.flatMap((step) => needsOf(step, boxes.length - 1));
  const columns = [margin];
  for (let column = 1; column < boxes.length; column++) {
    const besideBox: Need = [column - 1, column, ((boxes[column - 1] ?? 0) + (boxes[column] ?? 0)) / 2 + PADDING];
    const own = [besideBox, ...needs.filter(([, right]) => right === column)];
    columns.push(Math.ceil(Math.max(...own.map(([left, , distance]) => (columns[left] ?? 0) + distance))));
  }
  return columns;
}
