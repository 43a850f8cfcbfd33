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
/** A long paragraph has tens of thousands of these, and none of the above is about them. */
const PLAIN_TAGS = new Set(["strong", "em", "s", "code", "a"]);

type TextKind = "flowing" | "keeps lines" | "reworded";

function kindIn(element: Element, outer: TextKind): TextKind {
  if (outer === "reworded" || element.matches(REWORDED)) return "reworded";
  return element.matches(KEEPS_LINES) ? "keeps lines" : outer;
}

class Reader {
  readonly starts = new Map<Text, number>();
  text = "";
  private isAtLineStart = true;

  read(element: Element, outer: TextKind): void {
    // In a cell, a break is written as a tag.
    if (element.localName === "br" && !element.matches("tr br")) this.write("\n");
    else if (PLAIN_TAGS.has(element.localName)) this.readChildren(element, outer);
    else this.readOther(element, outer);
  }

  private readOther(element: Element, outer: TextKind): void {
    if (element.matches(ADDED) || element.matches(OUT_OF_ORDER)) return;
    if (element.matches(STARTS_LINE)) this.startLine();
    if (element.matches("[data-language]:not([data-continued], p.note + *)"))
      this.writeUndrawnLine(element.getAttribute("data-language") ?? "");
    this.readChildren(element, kindIn(element, outer));
    if (element.matches("thead")) this.writeUndrawnLine("-");
  }

  private readChildren(element: Element, kind: TextKind): void {
    for (let child = element.firstChild; child; child = child.nextSibling) {
      if (child instanceof Text) this.readText(child, kind);
      else if (child instanceof Element) this.read(child, kind);
    }
  }

  private readText(node: Text, kind: TextKind): void {
    const { data } = node;
    this.starts.set(node, this.text.length);
    if (kind === "reworded" || data.endsWith(REMOTE_PICTURE)) this.write(UNSPELLED.repeat(data.length));
    else if (kind === "keeps lines") this.write(data.replace(/[^\S\n]/g, UNSPELLED));
    else if (data.trim() === "") this.text += UNSPELLED.repeat(data.length);
    else this.write(data.replace(/\s/g, UNSPELLED));
  }

  /** A fence's opening and a table's ruler are accounted for, so that nothing drawn is matched with them. */
  private writeUndrawnLine(text: string): void {
    this.startLine();
    this.write(text);
  }

  private startLine(): void {
    if (!this.isAtLineStart) this.write("\n");
  }

  private write(text: string): void {
    this.text += text;
    this.isAtLineStart = text.endsWith("\n");
  }
}

/** `parts` are the elements that draw one block, in order. */
export function drawnTextOf(parts: Element[]): DrawnText {
  const reader = new Reader();
  const spans: DrawnText["spans"] = new Map();
  for (const part of parts) {
    const start = reader.text.length;
    reader.read(part, part.closest(KEEPS_LINES) ? "keeps lines" : "flowing");
    spans.set(part, [start, reader.text.length]);
  }
  return { text: reader.text, starts: reader.starts, spans };
}
