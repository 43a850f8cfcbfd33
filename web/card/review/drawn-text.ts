import { UNSPELLED } from "./align.ts";

/** A block's text in the form that is aligned with its source. */
export interface DrawnText {
  /** Its characters, with each space as `UNSPELLED`, and a line break wherever the source must have one. */
  text: string;
  /** Where each node starts in `text`. One that has no place in the source's order is absent. */
  starts: Map<Text, number>;
  /** Where each part starts and ends in `text`. */
  spans: Map<Element, [start: number, end: number]>;
}

/** What the page puts among the text. A `diff` fence is read from its hidden code, not from its view. */
const ADDED = ".note-slot, .copy, .subject";
/** A diagram's labels and a long table's repeated header are not drawn in the source's order. */
const OUT_OF_ORDER = "figure > :not(details), figure summary, table[data-continued] > thead";
/** These stand where their source does, in words of the page's own. */
const REWORDED = "mark, .alert-kind, .missing, span.note";
const REMOTE_PICTURE = " (remote picture)";
const KEEPS_LINES = "pre, .plain";
/** A summary can share its line with what follows it. */
const STARTS_LINE = ":is(p, li, tr, pre, h2, h3, h4, h5, h6, summary):not([data-continued], summary + p)";
const OPENS_FENCE = "[data-language]:not([data-continued], p.note + *)";
/** A long paragraph has tens of thousands of these, so they skip the selectors above, which match none of them. */
const PLAIN_TAGS = new Set(["strong", "em", "s", "code", "a"]);

type TextKind = "flowing" | "keeps lines" | "reworded";

function kindIn(element: Element, outer: TextKind): TextKind {
  if (outer === "reworded" || element.matches(REWORDED)) return "reworded";
  return element.matches(KEEPS_LINES) ? "keeps lines" : outer;
}

/** `parts` are the elements that draw one block, in order. */
export function drawnTextOf(parts: Element[]): DrawnText {
  const drawn: DrawnText = { text: "", starts: new Map(), spans: new Map() };
  let isAtLineStart = true;

  function write(text: string): void {
    drawn.text += text;
    isAtLineStart = text.endsWith("\n");
  }

  function startLine(undrawnText?: string): void {
    if (!isAtLineStart) write("\n");
    if (undrawnText !== undefined) write(undrawnText);
  }

  function readText(node: Text, kind: TextKind): void {
    const { data } = node;
    drawn.starts.set(node, drawn.text.length);
    if (kind === "reworded" || data.endsWith(REMOTE_PICTURE)) write(UNSPELLED.repeat(data.length));
    else if (kind === "keeps lines") write(data.replace(/[^\S\n]/g, UNSPELLED));
    else if (data.trim() === "") drawn.text += UNSPELLED.repeat(data.length);
    else write(data.replace(/\s/g, UNSPELLED));
  }

  function readChildren(element: Element, kind: TextKind): void {
    for (let child = element.firstChild; child; child = child.nextSibling) {
      if (child instanceof Text) readText(child, kind);
      else if (child instanceof Element) read(child, kind);
    }
  }

  function read(element: Element, outer: TextKind): void {
    // In a cell, a break is written as a tag.
    if (element.localName === "br" && !element.matches("tr br")) write("\n");
    else if (PLAIN_TAGS.has(element.localName)) readChildren(element, outer);
    else if (!element.matches(ADDED) && !element.matches(OUT_OF_ORDER)) {
      if (element.matches(STARTS_LINE)) startLine();
      // A fence's opening and a table's ruler are accounted for, so that nothing drawn is matched with them.
      if (element.matches(OPENS_FENCE)) startLine(element.getAttribute("data-language") ?? "");
      readChildren(element, kindIn(element, outer));
      if (element.matches("thead")) startLine("-");
    }
  }

  for (const part of parts) {
    const start = drawn.text.length;
    read(part, part.closest(KEEPS_LINES) ? "keeps lines" : "flowing");
    drawn.spans.set(part, [start, drawn.text.length]);
  }
  return drawn;
}
