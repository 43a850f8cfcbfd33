import type { ComponentChildren } from "preact";
import { useInSteps } from "../gradually.ts";
import type { Row } from "./rows.ts";

const BLOCK = 50;
const TYPICAL_ROW_REM = 4.5;

interface RowBlocksProps {
  rows: Row[];
  /** Drawn first, and not in their own places. */
  promoted: Row[];
  /** The index of the row that the keyboard is on, which must be there at once. */
  active: number;
  isShown(row: Row): boolean;
  draw(row: Row): ComponentChildren;
}

/** Filtering only hides rows, in blocks that the browser skips while off screen, so a key costs little in a long list. */
export function RowBlocks({ rows, promoted, active, isShown, draw }: RowBlocksProps) {
  const moved = new Set(promoted);
  const blocks = Array.from({ length: Math.ceil(rows.length / BLOCK) }, (_block, index) =>
    rows.slice(index * BLOCK, (index + 1) * BLOCK).filter((row) => !moved.has(row)),
  );
  // Making a thousand rows in one go would freeze the page, so each frame adds a block.
  const made = useInSteps(blocks, 1).length;
  return [promoted, ...blocks].map((block, index) => {
    const count = block.filter(isShown).length;
    const isMade = index <= made || block.some((row) => row.index === active);
    const height = `${count * TYPICAL_ROW_REM}rem`;
    return (
      <div
        key={index}
        class="row-block"
        hidden={count === 0}
        style={{ containIntrinsicHeight: height, height: isMade ? undefined : height }}
      >
        {(isMade ? block : []).map((row) => (
          <div key={row.index} hidden={!isShown(row)}>
            {draw(row)}
          </div>
        ))}
      </div>
    );
  });
}
