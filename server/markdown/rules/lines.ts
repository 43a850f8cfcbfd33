import type { StateBlock } from "markdown-it";

/** The blocks that a new block may cut short, with no blank line between them. */
export const INTERRUPTS = { alt: ["paragraph", "reference", "blockquote"] };

/** A line's text without its indentation or its container's marks. */
export function anyLineText(state: StateBlock, line: number): string {
  return state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line]).trimEnd();
}

/** The same, but empty if the line is outside the current container. */
export function lineText(state: StateBlock, line: number, endLine: number): string {
  return line >= endLine || (state.sCount[line] ?? 0) < state.blkIndent ? "" : anyLineText(state, line);
}

/** Adds an element that holds one run of inline Markdown. */
export function pushInline(state: StateBlock, type: string, tag: string, content: string, line: number) {
  const open = state.push(`${type}_open`, tag, 1);
  open.map = [line, line + 1];
  Object.assign(state.push("inline", "", 0), { content, children: [] });
  state.push(`${type}_close`, tag, -1);
  return open;
}

/** Takes these lines exactly as they are written. */
export function pushVerbatim(state: StateBlock, type: "code_block" | "plain", startLine: number, endLine: number) {
  const token = state.push(type, "", 0);
  token.content = state.getLines(startLine, endLine, state.blkIndent, false);
  token.map = [startLine, endLine];
  state.line = endLine;
}
