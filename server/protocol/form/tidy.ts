const isDigit = (code: number) => /\p{Nd}/u.test(String.fromCodePoint(code));

/** Unicode keeps each script's digits together and in order, though some scripts follow each other with no gap. */
function digitValue(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (isDigit(zero - 1)) zero--;
  return String((code - zero) % 10);
}

const HAN_DIGITS = "〇一二三四五六七八九";
const HAN_UNITS: Record<string, number> = { 十: 10, 百: 100, 千: 1000 };

/** Chinese and Japanese numerals below 100 million, written digit by digit (二〇二七) or with units (千五百, 3万). */
function hanValue(numeral: string): string {
  const digits = numeral.replace(/[〇一二三四五六七八九]/g, (digit) => String(HAN_DIGITS.indexOf(digit)));
  if (/^\d+$/.test(digits)) return digits;
  const belowTenThousand = (part: string) => {
    if (!/^(\d?千)?(\d?百)?(\d?十)?\d*$/.test(part)) return Number.NaN;
    const terms = [...part.matchAll(/(\d?)([十百千])|(\d+)$/g)];
    const values = terms.map(([, times, unit = "", rest]) =>
      Number(rest ?? Number(times || 1) * (HAN_UNITS[unit] ?? 0)),
    );
    return values.reduce((sum, value) => sum + value, 0);
  };
  const [low = "", high = "", ...more] = digits.split("万").reverse();
  // In Chinese speech 一万五 is 15,000, and in Japanese it is 10,005.
  const unclear = more.length > 0 || digits.startsWith("万") || /[百千万][1-9]$/.test(digits);
  const value = belowTenThousand(high) * 10_000 + belowTenThousand(low);
  return unclear || Number.isNaN(value) ? numeral : String(value);
}

/** What other scripts and input methods give in place of a number's or a date's punctuation. */
const PUNCTUATION: [RegExp, string][] = [
  [/[−–‐ー]/g, "-"],
  [/[。٫]/g, "."],
  [/[、،]/g, ","],
  [/[’٬]/g, "'"],
  [/・/g, "/"],
];

/** Typed text with ASCII digits and punctuation, and single plain spaces. */
export function tidy(typed: string): string {
  // Normalising would turn 10² into 102.
  const normal = /\p{No}/u.test(typed) ? typed : typed.normalize("NFKC");
  const text = normal
    .replace(/\p{Cf}/gu, "")
    .replace(/\p{Nd}/gu, digitValue)
    .replaceAll("零", "〇")
    .replace(/(?<![\d.,。、])[\d〇一二三四五六七八九十百千万]+/g, hanValue);
  return PUNCTUATION.reduce((result, [marks, mark]) => result.replace(marks, mark), text)
    .replace(/\s+/g, " ")
    .trim();
}
