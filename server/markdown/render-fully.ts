import type { Token } from "markdown-it";
import { SECOND } from "../protocol/limits.ts";
import { PARSE_TIME } from "./parser.ts";
import { type FenceDrawers, htmlOf, parseMarkdown, plainHtml, type RenderOptions } from "./render.ts";
import { withinTime } from "./time-limit.ts";

export interface RenderJob {
  texts: string[];
  options: RenderOptions;
}

const HIGHLIGHT_TIME = 2 * SECOND;
const DIAGRAM_TIME = 5 * SECOND;

/** Runs pieces of work until together they have taken this long. The rest give `undefined`. */
function sharingTime(milliseconds: number) {
  let left = milliseconds;
  return <T>(work: () => T): T | undefined => {
    const start = performance.now();
    const result = withinTime(left, work);
    left -= performance.now() - start;
    return result;
  };
}

/** Both libraries are large, so each loads with the first fence that needs it. */
async function drawersFor(fences: Token[]): Promise<FenceDrawers> {
  const sources = fences.filter(({ info }) => /^\s*mermaid/i.test(info)).map(({ content }) => content);
  const code = sources.length < fences.length ? await import("./highlight.ts") : undefined;
  const diagrams = sources.length > 0 ? await import("./diagram.ts") : undefined;
  await diagrams?.loadDiagramTypes(sources);
  const [highlighting, drawing] = [sharingTime(HIGHLIGHT_TIME), sharingTime(DIAGRAM_TIME)];
  return {
    highlight: code && ((text, language) => highlighting(() => code.highlight(text, language))),
    diagram: diagrams && ((source) => drawing(() => diagrams.drawDiagram(source))),
  };
}

/** HTML for each text, with colours and diagrams. What cannot be done in time is shown as it was written. */
export async function renderFully({ texts, options }: RenderJob): Promise<string[]> {
  const parsing = sharingTime(PARSE_TIME);
  const parsed = texts.map((text) => ({ text, tokens: parsing(() => parseMarkdown(text, options)) }));
  const fences = parsed.flatMap(({ tokens = [] }) => tokens.filter(({ type, info }) => type === "fence" && info));
  const context = { ...options, ...(await drawersFor(fences)) };
  return parsed.map(({ text, tokens }) => (tokens ? htmlOf(text, tokens, context) : plainHtml(text)));
}
