import * as z from "zod";
import { agentSchema, idSchema } from "./asker-calls.ts";
import { parseSpec } from "./kinds/index.ts";
import { draftSchema } from "./page-calls.ts";
import type { Attachment, Draft, Mailbox, Outcome, Progress, StoredRequest } from "./records.ts";

/** Raise this only together with a migration: what an earlier release stored must still open. */
export const FORMAT = 1;

const attachment = z.custom<Attachment>(
  (file) => typeof Object(file).path === "string" && Array.isArray(Object(file).images),
);

const request: z.ZodType<StoredRequest> = z.object({
  id: idSchema,
  spec: z.unknown().transform(parseSpec),
  agent: agentSchema,
  createdAt: z.number(),
  expiresAt: z.number(),
  fingerprint: z.string(),
  follows: z.string().optional(),
  images: z.record(z.string(), attachment),
});

const outcome: z.ZodType<Outcome> = z.looseObject({
  status: z.enum(["answered", "skipped", "approved", "rejected", "expired", "withdrawn"]),
  at: z.number(),
  comments: z.string().optional(),
  attachments: z.array(attachment).optional(),
});

const progress: z.ZodType<Progress> = z.looseObject({
  owner: agentSchema,
  thread: z.array(z.looseObject({ id: z.string() })),
});

const mailbox: z.ZodType<Mailbox> = z.looseObject({
  agent: agentSchema,
  sessions: z.array(z.string()),
  messages: z.array(
    z.looseObject({ id: idSchema, text: z.string(), attachments: z.array(attachment), sentAt: z.number() }),
  ),
});

const draft: z.ZodType<Draft> = draftSchema;

/** What each kind of file must hold to be trusted. */
export const stored = { request, outcome, progress, mailbox, draft };
