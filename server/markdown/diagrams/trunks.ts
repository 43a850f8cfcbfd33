// The drawing library runs arrows that have no label along shared trunks. That is easy to read for arrows of one kind
// from one box or into one box. Any other shared trunk shows arrows that the source does not have.

/** An arrow with a label has its own path, so this label shows nothing and only keeps it apart. */
const BLANK = "\u2063";
const BLANK_LABEL = new RegExp(`<g class="edge-label"[^>]*data-label="${BLANK}"[^>]*>[^]*?</g>`, "g");
const BARE_FLOWCHART_ARROW = / (<?(?:--[->]|-\.->?|==[=>])) (?=n\d)/g;
const BARE_TRANSITION = /^[^:\n]+-->[^:\n]+$/gm;
const ARROW = /<polyline class="edge"[^>]*>/g;

interface Arrow {
  from: string;
  to: string;
  heads: string;
  /** The level and upright stretches, each as the line that it lies on and its ends along that line. */
  stretches: { line: string; start: number; end: number }[];
}

function readArrow(tag: string): Arrow {
  const attribute = (name: string) => new RegExp(` ${name}="([^"]*)"`).exec(tag)?.[1] ?? "";
  const points = attribute("points")
    .split(" ")
    .map((point) => point.split(",").map((part) => Math.round(Number(part))));
  const stretches = points.slice(1).map(([x = 0, y = 0], index) => {
    const [lastX = 0, lastY = 0] = points[index] ?? [];
    const [line, one, other] = x === lastX ? [`x${x}`, lastY, y] : [`y${y}`, lastX, x];
    return { line, start: Math.min(one, other), end: Math.max(one, other) };
  });
  const heads = attribute("data-arrow-start") + attribute("data-arrow-end");
  return { from: attribute("data-from"), to: attribute("data-to"), heads, stretches };
}

function meetOnLine(one: Arrow, other: Arrow): boolean {
  return one.stretches.some((a) =>
    other.stretches.some((b) => a.line === b.line && a.start < b.end && b.start < a.end),
  );
}

export function hasMisleadingTrunk(svg: string): boolean {
  const arrows = (svg.match(ARROW) ?? []).map(readArrow);
  const mayShare = (a: Arrow, b: Arrow) => a.heads === b.heads && (a.from === b.from || a.to === b.to);
  return arrows.some((a, index) => arrows.slice(0, index).some((b) => !mayShare(a, b) && meetOnLine(a, b)));
}

export function withArrowsApart(source: string): string {
  if (source.startsWith("graph")) return source.replace(BARE_FLOWCHART_ARROW, ` $1|${BLANK}| `);
  return source.replace(BARE_TRANSITION, `$&: ${BLANK}`);
}

export function withoutBlankLabels(svg: string): string {
  return svg.replace(BLANK_LABEL, "");
}
