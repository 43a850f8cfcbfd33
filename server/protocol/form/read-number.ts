import { tidy } from "./tidy.ts";

/** The most digits that a number keeps exactly. */
const PRECISION = 15;
const ARABIC_DECIMAL_MARK = "٫";

/** The number that `text` is if `decimal` is its decimal mark and the other mark groups digits. */
function readWith(text: string, decimal: "." | ","): number | undefined {
  const [whole = "", fraction, ...rest] = text.split(decimal);
  const digits = whole.replace(/^[+-]/, "");
  // Groups of three, or the Indian groups of two before the last.
  const grouped = /^[1-9]\d{0,2}([ '.,])(\d{3}\1)*\d{3}$/.test(digits) || /^[1-9]\d?(,\d\d)+,\d{3}$/.test(digits);
  if (rest.length > 0 || !(grouped || /^\d*$/.test(digits)) || !/^\d*$/.test(fraction ?? "")) return undefined;
  const plain = `${whole.replace(/[ '.,]/g, "")}.${fraction ?? ""}`;
  const significant = plain.replace(/\D/g, "").replace(/^0+|0+$/g, "");
  const exact = significant.length <= PRECISION || (!fraction && Number.isSafeInteger(Number(plain)));
  return /\d/.test(plain) && exact ? Number(plain) + 0 : undefined;
}

/** Every number that the typed text could mean: none, one, or two as with "1,500". */
export function numberReadings(typed: string, commaIsDecimal = (1.5).toLocaleString().includes(",")): number[] {
  const text = tidy(typed);
  if (/^[+-]?\d{1,6}(\.\d{1,9})?e[+-]?\d{1,2}$/i.test(text)) return [Number(text)];
  const [point, comma] = [readWith(text, "."), readWith(text, ",")];
  // Where the point is the decimal mark, 3.142 is plain. Nobody types 1.500 for one and a half, though.
  const pointIsDecimal = typed.includes(ARABIC_DECIMAL_MARK) || (!commaIsDecimal && /\.\d*[1-9]$/.test(text));
  const plainDecimal = pointIsDecimal && point !== undefined;
  return [...new Set(plainDecimal ? [point] : [point, comma])]
    .filter((reading) => reading !== undefined)
    .filter(Number.isFinite);
}

/** Why text that has no reading was not taken as a number. */
export function numberFault(typed: string): string {
  const text = tidy(typed);
  const digits = text.replace(/\D/g, "").length;
  return /^[-+\d '.,]+$/.test(text) && digits > PRECISION
    ? `That has ${digits} digits, and only ${PRECISION} can be sent exactly. Round it, or put it in a comment.`
    : "Enter a number, such as 1500 or 2.5.";
}
