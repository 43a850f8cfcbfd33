// A model may end a diff with remarks, whose bullets look like removed lines.

/** Such as `...` or `// ... the rest`, which stands for lines that were left out. */
const ELISION = /^\W{0,8}(\.\.\.|…)/;

export const isOnlyDots = (line: string) => /^ +(\.\.\.|…) *$/.test(line);

export const isBullet = (line: string) => /^- \S/.test(line);

/** A change written with a space after its sign. Among those, a bullet cannot be told from a removed line. */
export const hasSpacedSign = (line: string) => /^[-+] \S/.test(line);

/** Whether the line could lead into remarks, as `Notes:` or the end of a fence does. */
export function opensRemarks(line: string, isAfterBlank: boolean): boolean {
  if (/^([-+ \\]|$)/.test(line) || ELISION.test(line)) return false;
  return isAfterBlank || line.endsWith(":") || line.startsWith("```");
}

/** Whether the lines have signs, and all of those are bullets. */
export function isBulleted(lines: string[]): boolean {
  const signed = lines.filter((line) => /^[-+]/.test(line));
  return signed.length > 0 && signed.every(isBullet);
}
