import { renderMermaidSVG } from "beautiful-mermaid";
import { digest } from "../../protocol/digest.ts";
import { rewriteFlowchart } from "./flowchart.ts";
import { wordsOf } from "./labels.ts";
import { safeSvg } from "./safe-svg.ts";
import { rewriteStatements } from "./statements.ts";

/** Past these, laying a diagram out takes seconds, and nobody could read it in a card. */
const LONGEST_SOURCE = 12_000;
const MOST_ARROWS = 150;

const FRONT_MATTER = /^\s*---\n([\s\S]*?)\n---\n/;
const COMMENT = /^\s*%%\{[\s\S]*?\}%%|^\s*(%%|accTitle\b|accDescr\b).*$/gm;
const WIDEST_ROW = 560;
const SPACING = { padding: 12, nodeSpacing: 20, layerSpacing: 32 };

export interface Diagram {
  svg: string;
  /** What the source says that the drawing has no place for. */
  notes: string[];
}

const widthOf = (svg: string) => Number(/ width="([\d.]+)"/.exec(svg)?.[1]);

/** A card is a column, so a long flowchart from left to right is turned to run downward. */
function layOut(source: string): string {
  const svg = renderMermaidSVG(source, SPACING);
  if (widthOf(svg) <= WIDEST_ROW || !source.startsWith("graph LR")) return svg;
  const turned = renderMermaidSVG(source.replace("graph LR", "graph TD"), SPACING);
  return widthOf(turned) < widthOf(svg) ? turned : svg;
}

function draw(written: string): Diagram | undefined {
  const title = /^title:\s*(.+)/m.exec(FRONT_MATTER.exec(written)?.[1] ?? "")?.[1];
  const body = written.replace(FRONT_MATTER, "").replace(COMMENT, "").trim();
  const { source, labels, notes } = /^(graph|flowchart)\b/.test(body)
    ? rewriteFlowchart(body)
    : rewriteStatements(body);
  const svg = safeSvg(layOut(source), `d${digest(written).slice(0, 8)}-`);
  const drawn = new Set(wordsOf(svg.replace(/<[^>]*>/g, " ")));
  const isDrawn = (text: string) => wordsOf(text).every((word) => drawn.has(word));
  if (drawn.size === 0 || !labels.every(isDrawn)) return undefined;
  return { svg, notes: [...(title ? [title] : []), ...notes.filter((note) => !isDrawn(note))] };
}

/** Gives `undefined` for Mermaid that is broken, huge, or would be drawn with a part missing. */
export function drawDiagram(source: string): Diagram | undefined {
  if (source.length > LONGEST_SOURCE || (source.match(/-+[->]|==+|\.\.|&/g)?.length ?? 0) > MOST_ARROWS)
    return undefined;
  try {
    return draw(source);
  } catch {
    return undefined;
  }
}
