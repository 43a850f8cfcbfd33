import type { ComponentChildren } from "preact";
import type { Row } from "./rows.ts";

const BLOCK = 50;
const TYPICAL_ROW_REM = 4.5;

interface RowBlocksProps {
  rows: Row[];
  /** Drawn first, and not in their own places. */
  promoted: Row[];
  isShown(row: Row): boolean;
  draw(row: Row): ComponentChildren;
}

/** Filtering only hides rows, in blocks that the browser skips while off screen, so a key costs little in a long list. */
export function RowBlocks({ rows, promoted, isShown, draw }: RowBlocksProps) {
  const moved = new Set(promoted);
  const blocks = Array.from({ length: Math.ceil(rows.length / BLOCK) }, (_block, index) =>
    rows.slice(index * BLOCK, (index + 1) * BLOCK).filter((row) => !moved.has(row)),
  );
  return (
    <>
      {[promoted, ...blocks].map((block, index) => {
        const count = block.filter(isShown).length;
        return (
          <div
            key={index}
            class="row-block"
            hidden={count === 0}
            style={{ containIntrinsicHeight: `${count * TYPICAL_ROW_REM}rem` }}
          >
            {block.map((row) => (
              <div key={row.index} hidden={!isShown(row)}>
                {draw(row)}
              </div>
            ))}
          </div>
        );
      })}
    </>
  );
}
