/** A source line for each character of a drawn text, counted from 0. */
export interface Alignment {
  /** The first line that it could be on. */
  earliest: Int32Array;
  /** The last. The two differ only where the text could have come from either. */
  latest: Int32Array;
}

/** Stands for a character that the source does not spell out. It matches nothing, and only takes a place. */
export const UNSPELLED = "\0";

const ENTITY = /&#?\w{1,32};/g;
/** An entity may be drawn as any character, which can take two code units. */
const ANY = "\uffff";

/** The line of each character, when each takes the first match that is left, reading in the direction of `step`. */
function matchGreedily(drawn: string, source: string, step: 1 | -1): Int32Array | undefined {
  const lines = new Int32Array(drawn.length);
  let place = step === 1 ? 0 : source.length - 1;
  let line = step === 1 ? 0 : source.split("\n").length - 1;
  for (let index = step === 1 ? 0 : drawn.length - 1; index >= 0 && index < drawn.length; index += step) {
    const wanted = drawn[index];
    let isFound = wanted === UNSPELLED;
    while (!isFound) {
      const next = source[place];
      if (next === undefined) return undefined;
      isFound = next === wanted || (next === ANY && wanted !== "\n");
      if (next === "\n") line += step;
      place += step;
    }
    lines[index] = line;
  }
  return lines;
}

/**
 * Drawing Markdown leaves characters out and keeps the rest in order, whatever the syntax. So matching from the start
 * finds the earliest line that each could be on, and matching from the end the latest. Line breaks are matched like
 * any character, which nearly always leaves one line. Gives `undefined` if `drawn` cannot have come from `source`.
 */
export function align(drawn: string, source: string[]): Alignment | undefined {
  const text = source.join("\n").replace(ENTITY, (entity) => ANY + ANY + entity);
  const earliest = matchGreedily(drawn, text, 1);
  const latest = matchGreedily(drawn, text, -1);
  return earliest && latest && { earliest, latest };
}
