import { useLayoutEffect, useRef } from "preact/hooks";
import { PIECE_BREAK } from "../../server/protocol/limits.ts";
import { useHost, useLiveCard } from "./hooks.ts";

/** Below this, a diagram's labels are hard to read, so it scrolls instead. */
const SMALLEST_DIAGRAM = 0.75;
const DRAWING_SLICE = 20;

interface MarkdownProps {
  source: string | undefined;
  /** For a text of an earlier round, which has HTML of its own. */
  html?: string;
  id?: string;
  /** False keeps its links and buttons out of the Tab order, as in a long list. */
  tabbable?: boolean;
}

/** Code, tables, pictures, diagrams and the like. The hub gives a class to each of them, and none to prose. */
export const hasRichParts = (html: string) => html.includes(' class="');

export const loadRichParts = () => import("./markdown-rich.ts");

function prepare(root: Element, tabbable: boolean): void {
  for (const control of root.querySelectorAll<HTMLElement>("a, button, summary")) control.tabIndex = tabbable ? 0 : -1;
  for (const svg of root.querySelectorAll<SVGSVGElement>(".picture > svg"))
    svg.style.minWidth = `${svg.width.baseVal.value * SMALLEST_DIAGRAM}px`;
  // What scrolls sideways must be reachable by keyboard.
  for (const box of root.querySelectorAll<HTMLElement>("pre, .table")) box.tabIndex = tabbable ? 0 : -1;
}

/** Adds the rest of a long text a little at a time, so that the page stays alive. Returns a function that stops. */
function drawLater(root: Element, pieces: string[]): () => void {
  let timer: number;
  const draw = () => {
    const until = performance.now() + DRAWING_SLICE;
    while (pieces.length > 0 && performance.now() < until) {
      const piece = Object.assign(document.createElement("div"), { className: "piece", innerHTML: pieces.shift() });
      prepare(root.appendChild(piece), true);
    }
    if (pieces.length > 0) timer = window.setTimeout(draw);
  };
  timer = window.setTimeout(draw);
  return () => clearTimeout(timer);
}

/** Markdown that the hub has rendered. It lets no HTML from the source through. */
export function Markdown({ source, id, tabbable = true, ...props }: MarkdownProps) {
  const liveCard = useLiveCard();
  const html = props.html ?? liveCard.html(source ?? "");
  const [first = ""] = html.split(PIECE_BREAK, 1);
  const root = useRef<HTMLDivElement>(null);
  const { reportFault } = useHost();
  // A card may get its first code or table only from an explanation, after it has been drawn.
  useLayoutEffect(() => {
    if (hasRichParts(html)) loadRichParts().catch(reportFault);
  }, [html]);
  useLayoutEffect(() => {
    if (root.current && /<(a|div|button|summary)/.test(first)) prepare(root.current, tabbable);
  }, [html, tabbable]);
  useLayoutEffect(() => {
    if (!root.current || first === html) return undefined;
    return drawLater(root.current, html.split(PIECE_BREAK).slice(1));
  }, [html]);
  if (!html) return null;
  return <div key={html} ref={root} id={id} class="markdown" dir="auto" dangerouslySetInnerHTML={{ __html: first }} />;
}
