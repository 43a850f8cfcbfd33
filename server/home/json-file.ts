import { readFileSync } from "node:fs";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { InputError, messageOf } from "../protocol/errors.ts";
import { parseWithHint } from "./parse-hints.ts";

export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

/** By the byte-order mark; without one, by where the zero byte of the first ASCII character falls. */
export function encodingOf(bytes: Uint8Array): Encoding {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return "utf-8";
}

/** Text as editors and shells save it, without its byte-order mark. */
export function decodeText(bytes: Uint8Array, name: string): string {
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

/** Parses JSON that may hold comments and trailing commas. Text with no value in it gives `undefined`. */
export function parseLenient(text: string, name: string): unknown {
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (!error) return value;
  const fault = printParseErrorCode(error.error).replace(/(?<=[a-z])(?=[A-Z])/g, " ");
  throw new InputError(`${name}, line ${lineAt(text, error.offset)}: ${fault.toLowerCase()}.`);
}

export function parseJsonBytes(bytes: Uint8Array, name: string): unknown {
  return parseWithHint(parseLenient, decodeText(bytes, name), name);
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
