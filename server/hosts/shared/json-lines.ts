import { open, stat } from "node:fs/promises";
import type * as z from "zod";

async function tailOf(path: string, bytes: number): Promise<string> {
  const about = await stat(path);
  if (!about.isFile()) return "";
  const file = await open(path);
  const position = Math.max(about.size - bytes, 0);
  const read = file.read({ buffer: Buffer.alloc(about.size - position), position });
  return String((await read.finally(() => file.close())).buffer);
}

/** The entries near the end of a host's log that fit `schema`. A log that cannot be read has none. */
export async function lastJsonLines<T>(
  path: string,
  schema: z.ZodType<T>,
  { bytes, holding = "" }: { bytes: number; holding?: string },
): Promise<T[]> {
  const lines = (await tailOf(path, bytes).catch(() => "")).split("\n").filter((line) => line.includes(holding));
  return lines.flatMap((line) => {
    try {
      return [schema.parse(JSON.parse(line))];
    } catch {
      // Other kinds of entry, and the lines that were cut at either end.
      return [];
    }
  });
}
