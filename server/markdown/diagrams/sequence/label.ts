// The server has no fonts, so a label's size is an estimate that errs on the wide side.

export interface Label {
  lines: string[];
  width: number;
  height: number;
}

const FONT_SIZE = 12;
const LINE_HEIGHT = 16;
const WIDEST_LINE = 220;
const LINE_BREAK = /<br\s*\/?>|\\n/i;
const FORMATTING = /<\/?(b|i|em|strong)>/gi;
/** Mermaid writes an entity with `#` in the place of `&`. */
const ENTITY = /[#&](quot|amp|lt|gt);|&?#(\d{2,5});/g;
const NAMED: Record<string, string> = { quot: '"', amp: "&", lt: "<", gt: ">" };

function widthOfCharacter(character: string): number {
  if (/[ijlt.,:;!'|()[\] ]/.test(character)) return 0.38;
  if (/[mwMW@%]/.test(character) || character > "\u1100") return 1.05;
  return /\p{Lu}/u.test(character) ? 0.75 : 0.63;
}

function widthOf(text: string): number {
  return Math.ceil([...text].reduce((sum, character) => sum + widthOfCharacter(character), 0) * FONT_SIZE);
}

function wrap(line: string): string[] {
  const lines: string[] = [];
  for (const word of line.trim().split(/\s+/)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthOf(longer) <= WIDEST_LINE) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

export function labelOf(text: string): Label {
  const decode = (line: string) => line.replace(ENTITY, (_, name, code) => NAMED[name] ?? String.fromCodePoint(code));
  const lines = text ? text.replace(FORMATTING, "").split(LINE_BREAK).map(decode).flatMap(wrap) : [];
  return { lines, width: Math.max(0, ...lines.map(widthOf)), height: lines.length * LINE_HEIGHT };
}

export function drawLabel({ lines }: Label, x: number, top: number, anchor: "start" | "middle" = "middle"): string {
  const style = `font-size="${FONT_SIZE}" text-anchor="${anchor}" fill="var(--_text)"`;
  const texts = lines.map((line, index) => {
    const escaped = line.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    return `<text x="${x}" y="${top + FONT_SIZE + index * LINE_HEIGHT}" ${style}>${escaped}</text>`;
  });
  return texts.join("\n");
}
