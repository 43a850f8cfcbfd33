/** Typed text with ASCII digits and single plain spaces. Both Arabic sets of digits start at a multiple of 16. */
export function tidy(typed: string): string {
  return typed
    .normalize("NFKC")
    .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/\s+/g, " ")
    .trim();
}
