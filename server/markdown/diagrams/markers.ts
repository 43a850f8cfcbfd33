// Mends the ends of lines that the drawing library gets wrong.

/** Put in the label of a line that has no arrowhead, since the library gives every class relation one. */
export const NO_HEAD = "\u2060";

/** Its shape points backward already, so reversing it hides it under the box. */
const START_ARROW = /(<marker id="arrowhead-start[^>]*orient=")auto-start-reverse/g;
/** Its near tip is put on the box's edge, which leaves the rest under the box. */
const DIAMOND = /(<marker id="cls-(?:composition|aggregation)"[^>]*refX=")0/g;
/** Its edge is cut off at the marker's bounds, so a hollow triangle looks like an open arrow. */
const CLASS_MARKER = /<marker id="cls-\w+"/g;
const RELATION = /<polyline class="class-relationship"[^>]*>/g;

export function mendMarkers(svg: string): string {
  return svg
    .replace(START_ARROW, (_marker, start) => `${start}auto`)
    .replace(DIAMOND, (_marker, start) => `${start}12`)
    .replace(CLASS_MARKER, '$& overflow="visible"')
    .replace(RELATION, (line) => (line.includes(NO_HEAD) ? line.replace(/ marker-end="[^"]*"/, "") : line))
    .replaceAll(NO_HEAD, "");
}
