// What a far machine's hub and `popask connect` on the person's desktop say to each other.

import * as z from "zod";
import { ID_PATTERN } from "./records.ts";

const id = z.string().max(100).regex(ID_PATTERN);
const text = z.string().transform((given) => given.replace(/[\p{Cc}\p{Bidi_C}]/gu, " ").slice(0, 300));

const statusSchema = z.object({
  pending: z.int().nonnegative(),
  agents: z.array(
    z.object({
      name: text,
      host: text,
      project: text,
      branch: text.optional(),
      state: z.enum(["waiting", "failed", "stopped", "working"]),
      since: z.number(),
    }),
  ),
});

/** All that a far machine can ask of the desktop. It names no address, and cannot claim that the person asked. */
export const toDesktopSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("may_open"),
    id,
    origin: z.enum(["agent", "permission_also_in_terminal", "prompt_blocking_terminal"]),
  }),
  z.object({ type: z.literal("open"), id }),
  z.object({ type: z.literal("notify"), id: id.optional(), title: z.string(), body: z.string() }),
  z.object({ type: z.literal("take_down") }),
  z.object({ type: z.literal("status"), status: statusSchema }),
  /** A hub has taken up the link. It knows nothing of what an earlier one was told. */
  z.object({ type: z.literal("linked") }),
]);

export const toFarHubSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("verdict"), id, verdict: z.enum(["open", "give_back", "notify"]) }),
  z.object({ type: z.literal("open_failed") }),
  /** The pause is a span in milliseconds, since the two clocks may differ. */
  z.object({ type: z.literal("pause"), lasts: z.number() }),
  z.object({ type: z.literal("resume") }),
]);

export type ToDesktop = z.infer<typeof toDesktopSchema>;
export type ToFarHub = z.infer<typeof toFarHubSchema>;
export type Status = z.infer<typeof statusSchema>;
