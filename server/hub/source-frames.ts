import { readFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { basename } from "node:path";
import { distFile } from "../home/package.ts";

const FRAME = /^ +at .*?([^\s(]+):(\d+):(\d+)\)?$/;
const MOST_FRAMES = 8;

const maps = new Map<string, SourceMap | undefined>();

/** Read at the first fault, so that a hub's start pays nothing for it. */
function mapOf(bundle: string): SourceMap | undefined {
  if (!maps.has(bundle)) {
    try {
      const { gunzipSync } = process.getBuiltinModule("node:zlib");
      maps.set(bundle, new SourceMap(JSON.parse(String(gunzipSync(readFileSync(distFile(`${bundle}.map.gz`)))))));
    } catch {
      // Node's own files have no map.
      maps.set(bundle, undefined);
    }
  }
  return maps.get(bundle);
}

/** The innermost places in an error's stack, as `file:line` in the source. */
export function sourceFrames({ stack = "", message }: Error): string[] {
  // A message may quote input that looks like a frame.
  const lines = stack.replace(message, "").split("\n");
  return lines
    .flatMap((text) => {
      const [, file, line, column] = FRAME.exec(text) ?? [];
      if (!file) return [];
      const entry = mapOf(basename(file))?.findEntry(Number(line) - 1, Number(column) - 1);
      if (!entry || !("originalSource" in entry)) return `${file}:${line}`;
      return `${entry.originalSource.replace(/^(\.\.\/)+/, "")}:${entry.originalLine + 1}`;
    })
    .slice(0, MOST_FRAMES);
}
