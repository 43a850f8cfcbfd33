import { stat } from "node:fs/promises";
import { setTimeout as delay } from "node:timers/promises";
import * as z from "zod";
import { digest } from "../../protocol/digest.ts";
import { lastJsonLines } from "../shared/json-lines.ts";
import type { PermissionRequest } from "../shared/permission-request.ts";
import { callOf } from "./hook.ts";

const TAIL_BYTES = 512 * 1024;
/** Claude Code writes its transcript in batches, so the latest turn can be a moment late. */
const PAUSES = [0, 50, 100];

const WRITTEN_WITHIN = 150;
const LOOK_EVERY = 500;

const block = z.object({
  type: z.string(),
  text: z.string().optional(),
  id: z.string().optional(),
  name: z.string().optional(),
  input: z.unknown().optional(),
  tool_use_id: z.string().optional(),
});
const entry = z.object({
  type: z.enum(["user", "assistant"]),
  message: z.object({ content: z.array(block).catch([]) }),
});

const lastEntries = (path: string) => lastJsonLines(path, entry, { bytes: TAIL_BYTES });

function isSameCall({ type, name, input }: z.infer<typeof block>, request: PermissionRequest): boolean {
  return type === "tool_use" && digest(callOf({ tool_name: name, tool_input: input })) === digest(callOf(request));
}

/** What the model wrote in the turn that asks these questions. Text from any other turn would mislead. */
export async function saidBefore(request: PermissionRequest): Promise<string | undefined> {
  const { transcript_path } = request;
  if (!transcript_path) return undefined;
  for (const pause of PAUSES) {
    await delay(pause);
    const entries = await lastEntries(transcript_path);
    const turn = entries.slice(entries.findLastIndex(({ type }) => type === "user") + 1);
    const blocks = turn.flatMap(({ message }) => message.content);
    if (!blocks.some((each) => isSameCall(each, request))) continue;
    const texts = blocks.flatMap(({ type, text }) => (type === "text" && text?.trim() ? text : []));
    return texts.join("\n\n") || undefined;
  }
  return undefined;
}

/**
 * Resolves once the transcript has a result for this call. When another prompt follows at once, the status file does
 * not change, and a refusal runs no hook, so only the transcript shows that refusal. Identical calls cannot be told
 * apart, so all that are under way must have their results.
 */
export async function hasResult(request: PermissionRequest): Promise<void> {
  const path = request.transcript_path ?? "";
  let awaited: unknown[] = [];
  let size: number | undefined;
  for (let pause = WRITTEN_WITHIN; ; pause = LOOK_EVERY) {
    await delay(pause, undefined, { ref: false });
    const sizeBefore = size;
    size = (await stat(path).catch(() => undefined))?.size;
    if (size === sizeBefore) continue;
    const blocks = (await lastEntries(path)).flatMap(({ message }) => message.content);
    const isOpen = (id: unknown) => !blocks.some(({ tool_use_id }) => tool_use_id === id);
    if (awaited.length > 0 && !awaited.some(isOpen)) return;
    if (awaited.length > 0) continue;
    awaited = blocks.flatMap((each) => (isSameCall(each, request) && isOpen(each.id) ? each.id : []));
  }
}
