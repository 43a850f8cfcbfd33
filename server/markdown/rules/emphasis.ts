import type { MarkdownIt } from "markdown-it";

const BEFORE_EMPHASIS = /^$|[\s([{"'>*_~|—-]|[^\p{ASCII}]/u;
const AFTER_EMPHASIS = /^($|[\s*_~)\]}"'|—-]|[.,;:!?](?![a-z0-9])|[^\p{ASCII}])/iu;
/** Scripts that put no space between a word and the next, or its ending, with their punctuation. */
const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Thai}\u3001-\u303f\uff00-\uffef]/u;
/** What follows the first two stars of a route in bold, and of no glob. */
const BOLD_ROUTE = /\/[^*\n]{0,200}[^\s*/]\*\*(?![/*])/y;
/** A mark that stands alone in brackets, quotes or a list of arguments, as in `COUNT(*)`. */
const ENCLOSED = /^([([{][)\]},]|''|"")$/;
/** The end of one bold word, and the sign that joins it to the next, as in `**GET**` and `**POST**` around a slash. */
const JOINED_BOLD = /[^\s*/]\*\*[/+,:=&]$/;

interface Run {
  can_open: boolean;
  can_close: boolean;
  length: number;
}

function startsGlob(source: string, end: number, length: number): boolean {
  BOLD_ROUTE.lastIndex = end;
  if (source[end] === "/") return length !== 2 || !BOLD_ROUTE.test(source);
  return length === 1 && /^[._][\w{]/.test(source.slice(end, end + 2));
}

/** Agents write `__init__.py` and `build/*.o` far more often than emphasis inside a word, so marks must stand free. */
function asAgentsMeanIt(run: Run, source: string, start: number): Run {
  const { length } = run;
  const mark = source[start];
  const before = source[start - 1] ?? "";
  const after = source.slice(start + length, start + length + 2);
  const followsGlob = before === "*" && source[start - 2] !== "*";
  const isName = mark === "_" && (length > 1 || followsGlob);
  if (isName || ENCLOSED.test(before + after.charAt(0))) return { length, can_open: false, can_close: false };

  const isDouble = length > 1;
  const isUnspaced = isDouble && UNSPACED.test(before + after.charAt(0));
  const isJoined = isDouble && JOINED_BOLD.test(source.slice(Math.max(0, start - 4), start));
  const opens = isUnspaced ? /^\S/.test(after) : run.can_open && (isJoined || BEFORE_EMPHASIS.test(before));
  const takesEnding = /[`)"]/.test(before) && /^\p{L}/u.test(after);
  const endsAfterSign = isDouble && !isJoined && (before === ":" || takesEnding);
  const endsWord = run.can_close && (AFTER_EMPHASIS.test(after) || (isDouble && before !== "/"));
  const closes = isUnspaced ? /\S/.test(before) : endsAfterSign || endsWord;
  return { length, can_open: opens && !startsGlob(source, start + length, length), can_close: closes };
}

export function emphasis(parser: MarkdownIt): void {
  parser.inline.State = class extends parser.inline.State {
    override scanDelims(start: number, canSplitWord: boolean) {
      return asAgentsMeanIt(super.scanDelims(start, canSplitWord), this.src, start);
    }
  };
}
