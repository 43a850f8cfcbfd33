// Reads a sequence diagram into its participants and its steps, in the order that they are written.

export interface Participant {
  name: string;
  isActor: boolean;
}

export type Head = "filled" | "open" | "cross" | "none";

/** `from`, `to` and `column` count participants from 1, which leaves 0 for the drawing's left edge. */
export interface Message {
  type: "message";
  from: number;
  to: number;
  text: string;
  head: Head;
  isDashed: boolean;
  isTwoWay: boolean;
}

export interface Note {
  type: "note";
  side: "left" | "right" | "over";
  from: number;
  to: number;
  text: string;
}

export type Step =
  | Message
  | Note
  | { type: "activate" | "deactivate"; column: number }
  | { type: "block"; text: string; tint?: string }
  | { type: "branch"; text: string }
  | { type: "end" };

export interface Sequence {
  participants: Participant[];
  steps: Step[];
  title?: string;
}

const ID = String.raw`[\p{L}\p{N}_.]+(?:[- ][\p{L}\p{N}_.]+)*?`;
const PARTICIPANT = new RegExp(String.raw`^(participant|actor)\s+(${ID})(?:\s+as\s+(.+))?$`, "u");
const MESSAGE = new RegExp(String.raw`^(${ID})\s*(<<)?(--?)(>>|[>)x])\s*([+-]?)\s*(${ID})\s*:(.*)$`, "u");
const NOTE = new RegExp(String.raw`^note\s+(left|right|over)(?: of)?\s+(${ID})(?:\s*,\s*(${ID}))?\s*:(.+)$`, "iu");
const ACTIVATION = new RegExp(String.raw`^(activate|deactivate)\s+(${ID})$`, "u");
const BLOCK = /^(loop|alt|opt|par|critical|break)(?:\s+(.+))?$/;
const BRANCH = /^(else|and|option)(?:\s+(.+))?$/;
const TINT = /^rect\s+(rgba?\([\d\s.,%]+\)|[a-z]+)$/i;
const TITLE = /^title:?\s+(.+)$/;
const HEADS: Record<string, Head> = { ">>": "filled", ")": "open", x: "cross", ">": "none" };

const captionOf = (keyword: string, condition?: string) => (condition ? `${keyword} [${condition}]` : keyword);

class Reader implements Sequence {
  readonly participants: Participant[] = [];
  readonly steps: Step[] = [];
  title?: string;
  openBlocks = 0;
  private readonly ids: string[] = [];
  private nextNumber: number | undefined;

  read(line: string): void {
    const isRead = this.setting(line) || this.block(line) || this.note(line) || this.message(line);
    if (!isRead) throw new Error("No such statement.");
  }

  private columnOf(id: string): number {
    if (!this.ids.includes(id)) {
      this.ids.push(id);
      this.participants.push({ name: id, isActor: false });
    }
    return this.ids.indexOf(id) + 1;
  }

  private setting(line: string): boolean {
    const [, kind, id = "", name = id] = PARTICIPANT.exec(line) ?? [];
    const [, title] = TITLE.exec(line) ?? [];
    const [, type, active = ""] = ACTIVATION.exec(line) ?? [];
    if (kind) this.participants[this.columnOf(id) - 1] = { name, isActor: kind === "actor" };
    else if (title) this.title = title;
    else if (type === "activate" || type === "deactivate") this.steps.push({ type, column: this.columnOf(active) });
    else if (line === "autonumber") this.nextNumber ??= 1;
    else return false;
    return true;
  }

  private block(line: string): boolean {
    const [, keyword, condition] = BLOCK.exec(line) ?? [];
    const [, tint] = TINT.exec(line) ?? [];
    if (keyword || tint) {
      this.openBlocks++;
      this.steps.push({ type: "block", text: keyword ? captionOf(keyword, condition) : "", tint });
      return true;
    }
    if (this.openBlocks === 0) return false;
    const [, branch, branchCondition] = BRANCH.exec(line) ?? [];
    if (branch) this.steps.push({ type: "branch", text: captionOf(branch, branchCondition) });
    if (line !== "end") return branch !== undefined;
    this.openBlocks--;
    this.steps.push({ type: "end" });
    return true;
  }

  private note(line: string): boolean {
    const [, side, first = "", last = first, text = ""] = NOTE.exec(line) ?? [];
    if (!side) return false;
    const columns = [this.columnOf(first), this.columnOf(last)];
    const [from, to] = [Math.min(...columns), Math.max(...columns)];
    this.steps.push({ type: "note", side: side.toLowerCase() as Note["side"], from, to, text: text.trim() });
    return true;
  }

  private message(line: string): boolean {
    const [, sender, back, stroke, tip = "", activation, receiver = "", words = ""] = MESSAGE.exec(line) ?? [];
    const head = HEADS[tip];
    if (!sender || !head) return false;
    const [from, to] = [this.columnOf(sender), this.columnOf(receiver)];
    const text = this.nextNumber ? `${this.nextNumber++}. ${words.trim()}` : words.trim();
    this.steps.push({ type: "message", from, to, text, head, isDashed: stroke === "--", isTwoWay: Boolean(back) });
    if (activation === "+") this.steps.push({ type: "activate", column: to });
    if (activation === "-") this.steps.push({ type: "deactivate", column: from });
    return true;
  }
}

/** Throws at whatever it does not understand. */
export function readSequence(statements: string[]): Sequence {
  const reader = new Reader();
  for (const statement of statements) reader.read(statement);
  if (reader.openBlocks > 0 || reader.participants.length === 0) throw new Error("The diagram is not whole.");
  return reader;
}
