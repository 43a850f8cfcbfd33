import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/** Every file in the home that holds the text. */
export function filesHolding(home, text) {
  const paths = readdirSync(home.path, { recursive: true }).map((name) => join(home.path, name));
  return paths.filter(
    (path) => statSync(path, { throwIfNoEntry: false })?.isFile() && readFileSync(path).includes(text),
  );
}
