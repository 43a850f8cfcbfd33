import { InputError } from "../protocol/errors.ts";

/** What pasting leaves in a file, where the parser's own words would not point to it. */
const HINTS: [RegExp, string][] = [
  [/^\s*```/, "Remove the Markdown fence."],
  [/\u00a0/, "That line has a no-break space, which may need to be a plain one."],
  [/[\u201c\u201d]/, "That line has curly quotes, which may need to be straight ones."],
  [/\r./, "That line ends in a bare CR. Save the file with LF or CRLF line ends."],
];

export function parseWithHint(parse: (text: string, name: string) => unknown, text: string, name: string): unknown {
  try {
    return parse(text, name);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const number = Number(/^, line (\d+)/.exec(error.message.slice(name.length))?.[1]);
    const line = text.split("\n")[number - 1] ?? "";
    const hint = HINTS.find(([sign]) => sign.test(line))?.[1];
    throw hint ? new InputError(`${error.message} ${hint}`) : error;
  }
}
