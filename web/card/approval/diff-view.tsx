import { useMemo } from "preact/hooks";
import { type DiffLine, diffLines } from "./diff-lines.ts";
import { Revealed } from "./hidden.tsx";

/** Lines are drawn in blocks that the browser lays out only near the screen, so a long diff scrolls smoothly. */
const BLOCK = 100;
const LINE_HEIGHT_REM = 1.25;

function Block({ lines }: { lines: DiffLine[] }) {
  return (
    <div class="diff-block" style={{ containIntrinsicSize: `auto ${lines.length * LINE_HEIGHT_REM}rem` }}>
      {lines.map(({ type, text, before, after }, index) => (
        <div key={index} class={`diff-line ${type}`}>
          <span class="number">{before}</span>
          <span class="number">{after}</span>
          <span>
            <Revealed text={text} />
          </span>
        </div>
      ))}
    </div>
  );
}

export function DiffView({ diff }: { diff: string }) {
  return useMemo(() => {
    const lines = diffLines(diff);
    const blocks = Array.from({ length: Math.ceil(lines.length / BLOCK) }, (_block, index) => (
      <Block key={index} lines={lines.slice(index * BLOCK, (index + 1) * BLOCK)} />
    ));
    return (
      <div class="diff" dir="ltr">
        {blocks}
      </div>
    );
  }, [diff]);
}
