import { readFileSync } from "node:fs";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { InputError, messageOf } from "../protocol/errors.ts";

/** Windows saves UTF-16 with one of these byte-order marks. */
const UTF16_BY_MARK: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };

/** What pasting leaves in a file, where the parser's own words would not point to it. */
const HINTS: [RegExp, string][] = [
  [/^\s*```/, " Remove the Markdown fence."],
  [/\u00a0/, " That line has a no-break space, which may need to be a plain one."],
  [/[\u201c\u201d]/, " That line has curly quotes, which may need to be straight ones."],
  [/\r./, " That line ends in a bare CR. Save the file with LF or CRLF line ends."],
];

export const encodingOf = (bytes: Buffer) => UTF16_BY_MARK[bytes.toString("hex", 0, 2)] ?? "utf-8";

/** Text as editors and shells save it, without its byte-order mark. */
export function decodeText(bytes: Buffer, name: string): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const text = new TextDecoder(encoding).decode(bytes);
    const line = lineAt(text, text.indexOf("\ufffd"));
    throw new InputError(`${name}, line ${line}: this is not UTF-8 or UTF-16 text. Save the file as UTF-8.`);
  }
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}

export function syntaxError(text: string, name: string, line: number, fault: string): InputError {
  const [, hint = ""] = HINTS.find(([sign]) => sign.test(text.split("\n")[line - 1] ?? "")) ?? [];
  return new InputError(`${name}, line ${line}: ${fault}.${hint}`);
}

/** Parses JSON that may hold comments and trailing commas. Text with no value in it gives `undefined`. */
export function parseLenient(text: string, name: string): unknown {
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (!error) return value;
  const fault = printParseErrorCode(error.error).replace(/(?<=[a-z])(?=[A-Z])/g, " ");
  throw syntaxError(text, name, lineAt(text, error.offset), fault.toLowerCase());
}

export function parseJsonBytes(bytes: Buffer, name: string): unknown {
  return parseLenient(decodeText(bytes, name), name);
}

/** Reads a JSON file that a person wrote. */
export function readJsonFile(name: string): unknown {
  let bytes: Buffer;
  try {
    bytes = readFileSync(name);
  } catch (error) {
    throw new InputError(`${name} cannot be read (${messageOf(error)}).`);
  }
  return parseJsonBytes(bytes, name);
}
