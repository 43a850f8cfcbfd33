// CommonMark drops a backslash before any punctuation, which changes a pattern, a command or a path. Here it is
// dropped only where it keeps the next character from being read as markup.

import type { MarkdownIt, StateInline } from "markdown-it";

/** `\_` alone makes no path, since `snake\_case` is far more common than a folder that starts so. */
const WINDOWS_PATH = /[a-z]:\\|^\\\\\w|\w\\[a-z\d]|^\.{1,2}\\|%\\/i;
/** A word with a class such as `\d`, an anchor, a shell's quote or a glob. All its backslashes are its own. */
const CODE_WORD = /\\[a-z\d/{}?]|^['^]|\\\*\.\w/i;
/** `\[` and `\]` with a space inside stand around math. */
const ESCAPES_INLINE = /\\(?:[*_`~<>#]|\[(?!\s)|(?<!\s\\)\]|!\[|&#?\w{1,32};|\$\d|(?<= \\)[|&] |(?<=\]\\)\()/y;
const ESCAPES_BLOCK = /(?<=^ {0,12})\\[-+=|]|(?<=^ {0,12}\d{1,9})\\[.)]/my;
/** After a space or before an indented line, it carries a command on. */
const BREAKS_LINE = /(?<=\S)\\\n(?![ \t])/y;

type Word = "prose" | "path" | "code";

/** Kept for each text, so that a long word is read once and not at each of its backslashes. */
const wordsByText = new WeakMap<StateInline, Word[]>();

/** The kind of word that each character is in. */
function classifyWords(source: string): Word[] {
  const kinds = new Array<Word>(source.length).fill("prose");
  for (const { 0: word, index } of source.matchAll(/\S+/g)) {
    if (WINDOWS_PATH.test(word)) kinds.fill("path", index, index + word.length);
    else if (CODE_WORD.test(word)) kinds.fill("code", index, index + word.length);
  }
  return kinds;
}

function wordAt(state: StateInline): Word | undefined {
  const kinds = wordsByText.get(state) ?? classifyWords(state.src);
  wordsByText.set(state, kinds);
  return kinds[state.pos];
}

function isEscape({ src, pos }: StateInline): boolean {
  return [ESCAPES_INLINE, ESCAPES_BLOCK, BREAKS_LINE].some((pattern) => {
    pattern.lastIndex = pos;
    return pattern.test(src);
  });
}

function keptBackslash(state: StateInline, silent: boolean): boolean {
  if (state.src[state.pos] !== "\\") return false;
  const word = wordAt(state);
  if (word === "prose" && isEscape(state)) return false;
  // A path may end in a backslash, with markup straight after it.
  const takesNext = word !== "path" && state.pos + 1 < state.posMax && state.src[state.pos + 1] !== "\n";
  const kept = state.src.slice(state.pos, state.pos + (takesNext ? 2 : 1));
  if (!silent) state.pending += kept;
  state.pos += kept.length;
  return true;
}

export function backslashes(parser: MarkdownIt): void {
  parser.inline.ruler.before("escape", "kept_backslash", keptBackslash);
}
