import mermaid from "mermaid";
import { digest } from "../protocol/digest.ts";
import { safeSvg } from "./safe-svg.ts";

/** A card is a column. Mermaid tightens a wider graph, and turns one that runs left to right downward. */
const CARD_WIDTH = 560;

mermaid.initialize({
  securityLevel: "stricter",
  // Every diagram is drawn for a light page, and the dark page inverts it. A theme of its own could be unreadable on both.
  secure: ["theme", "themeVariables", "darkMode"],
  // The variables would be declared in a `style` attribute, which the page's content policy refuses.
  output: { cssVariables: false },
  // Nobody could read a larger diagram in a card.
  limits: { maxSourceLength: 20_000, maxEdges: 500, maxOutputLength: 500_000 },
  // Mermaid's own spacing suits a whole page, and would make labels too small in a column of Compare.
  flowchart: { minNodeWidth: 40, nodeSpacing: 24, rankSpacing: 44, padding: 10, wrappingWidth: 160 },
  sequence: { width: 80, height: 40, actorMargin: 24, diagramMarginX: 8, mirrorActors: false },
  xyChart: { width: 460, height: 320 },
  sankey: { width: 460, height: 320 },
  timeline: { leftMargin: 20, padding: 10 },
  // In less width than this, the dates under a Gantt chart overlap.
  gantt: { useWidth: 900, fontSize: 14, sectionFontSize: 14, barHeight: 24 },
});

/** Loads the parts of Mermaid that these diagrams need, so that `drawDiagram` can run under a time limit. */
export async function loadDiagramTypes(sources: string[]): Promise<void> {
  // `drawDiagram` meets the same error again, and gives up on that diagram alone.
  for (const source of sources) await mermaid.prepare(source).catch(() => {});
}

/** An SVG that is safe to put in the page. Throws if Mermaid refuses the source. */
export function drawDiagram(source: string): string {
  const id = `diagram-${digest(source)}`;
  const { svg, width, height } = mermaid.renderSync(source, { id, availableWidth: CARD_WIDTH });
  return safeSvg(svg, { width, height });
}
