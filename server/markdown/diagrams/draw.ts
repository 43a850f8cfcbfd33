import { renderMermaidSVG } from "beautiful-mermaid";
import { digest } from "../../protocol/digest.ts";
import { rewriteFlowchart } from "./flowchart.ts";
import { wordsOf } from "./labels.ts";
import { mendMarkers } from "./markers.ts";
import { safeSvg } from "./safe-svg.ts";
import { drawSequence } from "./sequence/draw.ts";
import { readSequence } from "./sequence/read.ts";
import { rewriteStatements, statementsOf } from "./statements.ts";
import { hasMisleadingTrunk, withArrowsApart, withoutBlankLabels } from "./trunks.ts";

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

function render(source: string): string {
  const svg = renderMermaidSVG(source, SPACING);
  return hasMisleadingTrunk(svg) ? withoutBlankLabels(renderMermaidSVG(withArrowsApart(source), SPACING)) : svg;
}

/** A card is a column, so a long flowchart from left to right is turned to run downward. */
function layOut(source: string): string {
  const svg = render(source);
  if (widthOf(svg) <= WIDEST_ROW || !source.startsWith("graph LR")) return svg;
  const turned = render(source.replace("graph LR", "graph TD"));
  return widthOf(turned) < widthOf(svg) ? turned : svg;
}

function sequenceDiagram(body: string, prefix: string): Diagram {
  const sequence = readSequence(statementsOf(body).slice(1));
  return { svg: safeSvg(drawSequence(sequence), prefix), notes: sequence.title ? [sequence.title] : [] };
}

function libraryDiagram(body: string, prefix: string): Diagram | undefined {
  const { source, labels, notes } = /^(graph|flowchart)\b/.test(body)
    ? rewriteFlowchart(body)
    : rewriteStatements(body);
  const svg = safeSvg(mendMarkers(layOut(source)), prefix);
  const drawn = new Set(wordsOf(svg.replace(/<[^>]*>/g, " ")));
  const isDrawn = (text: string) => wordsOf(text).every((word) => drawn.has(word));
  if (drawn.size === 0 || !labels.every(isDrawn)) return undefined;
  return { svg, notes: notes.filter((note) => !isDrawn(note)) };
}

function draw(written: string): Diagram | undefined {
  const title = /^title:\s*(.+)/m.exec(FRONT_MATTER.exec(written)?.[1] ?? "")?.[1];
  const body = written.replace(FRONT_MATTER, "").replace(COMMENT, "").trim();
  const prefix = `d${digest(written).slice(0, 8)}-`;
  const diagram = /^sequenceDiagram;?\s*\n/.test(body) ? sequenceDiagram(body, prefix) : libraryDiagram(body, prefix);
  return diagram && title ? { ...diagram, notes: [title, ...diagram.notes] } : diagram;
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
