export const NO_FILE = "/dev/null";

const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };
const QUOTED = /^"((?:[^"\\]|\\.)*)"/;
/** `a/` and `b/`, or the letters that `diff.mnemonicPrefix` puts in their place. */
const PREFIX = /^[abciow12]\//;

/** A name as git quotes it: C escapes, with the bytes of other characters in octal. */
export function unquoted(name: string): string {
  const inner = QUOTED.exec(name)?.[1];
  if (inner === undefined) return name;
  return inner.replace(/((?:\\[0-7]{3})+)|\\(.)/g, (_escape, octal: string | undefined, letter: string) => {
    if (!octal) return ESCAPES[letter] ?? letter;
    const bytes = octal.split("\\").slice(1);
    return new TextDecoder().decode(Uint8Array.from(bytes, (byte) => Number.parseInt(byte, 8)));
  });
}

/** The name in a `---` or `+++` line, which a tab and a time may follow. */
export function nameInMarker(line: string): string {
  const [name = "", afterTab] = line.slice("--- ".length).split("\t", 2);
  // Git puts a tab after a name that has spaces. Without one, spaces at the end are stray.
  return unquoted(afterTab === undefined ? name.trimEnd() : name);
}

function havePrefixes(before: string, after: string): boolean {
  if (before === NO_FILE) return after.startsWith("b/");
  if (after === NO_FILE) return before.startsWith("a/");
  return PREFIX.test(before) && PREFIX.test(after) && before[0] !== after[0];
}

export function withoutPrefixes(before: string, after: string): [string, string] {
  const bare = (name: string) => (name === NO_FILE ? name : name.slice(2));
  return havePrefixes(before, after) ? [bare(before), bare(after)] : [before, after];
}

/** Whether two names are plainly those of one file before and after, and not two lines of its content. */
export function areOneFile(before: string, after: string): boolean {
  return before === NO_FILE || after === NO_FILE || before === after || havePrefixes(before, after);
}

/** The two names after `diff --git`. They may hold spaces, so where they are the same the line is cut in the middle. */
export function namesInGitLine(names: string): [string, string] {
  const middle = (names.length - 1) / 2;
  const sameHalves = names[middle] === " " && names.slice(3, middle) === names.slice(middle + 4);
  if (!sameHalves && names !== names.trimEnd()) return namesInGitLine(names.trimEnd());
  const guesses = [names.indexOf(' "'), names.indexOf(" b/"), names.indexOf(" "), names.length];
  const cut = QUOTED.exec(names)?.[0].length ?? (sameHalves ? middle : guesses.find((place) => place >= 0)) ?? 0;
  const before = unquoted(names.slice(0, cut));
  return [before, unquoted(names.slice(cut + 1)) || before];
}
