import { open, stat } from "node:fs/promises";
import { setTimeout as delay } from "node:timers/promises";
import * as z from "zod";
import { digest } from "../../protocol/digest.ts";
import type { PermissionRequest } from "../shared/permission-request.ts";

const TAIL_BYTES = 512 * 1024;
/** Claude Code writes its transcript in batches, so the latest turn can be a moment late. */
const PAUSES = [0, 50, 100];

const block = z.object({ type: z.string(), text: z.string().optional(), input: z.unknown().optional() });
const entry = z.object({
  type: z.enum(["user", "assistant"]),
  message: z.object({ content: z.array(block).catch([]) }),
});

async function lastEntries(path: string): Promise<z.infer<typeof entry>[]> {
  const about = await stat(path);
  if (!about.isFile()) return [];
  const file = await open(path);
  const position = Math.max(about.size - TAIL_BYTES, 0);
  const read = file.read({ buffer: Buffer.alloc(about.size - position), position });
  const { buffer } = await read.finally(() => file.close());
  return String(buffer)
    .split("\n")
    .flatMap((line) => {
      try {
        return entry.parse(JSON.parse(line));
      } catch {
        // Other kinds of entry, and the lines that were cut at either end.
        return [];
      }
    });
}

const questionsIn = (input: unknown) =>
  digest(Object(input).questions?.map?.((each: unknown) => Object(each).question) ?? null);

/** What the model wrote in the turn that asks these questions. Text from any other turn would mislead. */
export async function saidBefore({ transcript_path, tool_input }: PermissionRequest): Promise<string | undefined> {
  if (!transcript_path) return undefined;
  for (const pause of PAUSES) {
    await delay(pause);
    const entries = await lastEntries(transcript_path).catch(() => []);
    const turn = entries.slice(entries.findLastIndex(({ type }) => type === "user") + 1);
    const blocks = turn.flatMap(({ message }) => message.content);
    if (!blocks.some(({ type, input }) => type === "tool_use" && questionsIn(input) === questionsIn(tool_input)))
      continue;
    const texts = blocks.flatMap(({ type, text }) => (type === "text" && text?.trim() ? text : []));
    return texts.join("\n\n") || undefined;
  }
  return undefined;
}
