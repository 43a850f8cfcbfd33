// What each stored file must hold to be trusted. These schemas share nothing with the rules for input, so that
// tightening a rule cannot make a stored file unreadable. They keep the fields that they do not name.

import * as z from "zod";
import { isKindName, kindOf, type Spec } from "./kinds/index.ts";
import type { Attachment, Draft, Mailbox, Outcome, Progress, StoredRequest } from "./records.ts";
import { SETTLED_STATUSES } from "./result-fields.ts";

/** Raise this only together with a migration: what an earlier release stored must still open. */
export const FORMAT = 1;

const id = z.string().regex(/^[\w-]+$/);

const agent = z.looseObject({ id, process: z.string(), pid: z.number(), name: z.string(), project: z.string() });

const attachment = z.custom<Attachment>(
  (file) => typeof Object(file).path === "string" && Array.isArray(Object(file).images),
);

const spec = z.custom<Spec>((value) => {
  const { kind } = Object(value);
  return isKindName(kind) && kindOf({ kind }).storedShape.safeParse(value).success;
});

const request: z.ZodType<StoredRequest> = z.looseObject({
  id,
  spec,
  agent,
  createdAt: z.number(),
  expiresAt: z.number(),
  fingerprint: z.string(),
  follows: z.string().optional(),
  images: z.record(z.string(), attachment),
});

const outcome: z.ZodType<Outcome> = z.looseObject({
  status: z.enum(SETTLED_STATUSES),
  at: z.number(),
  comments: z.string().optional(),
  attachments: z.array(attachment).optional(),
});

const progress: z.ZodType<Progress> = z.looseObject({
  owner: agent,
  thread: z.array(z.looseObject({ id: z.string() })),
});

const mailbox: z.ZodType<Mailbox> = z.looseObject({
  agent,
  sessions: z.array(z.string()),
  messages: z.array(z.looseObject({ id, text: z.string(), attachments: z.array(attachment), sentAt: z.number() })),
});

const draft: z.ZodType<Draft> = z.looseObject({
  comments: z.string(),
  files: z.array(z.custom<Attachment>((file) => id.safeParse(Object(file).id).success)),
});

export const stored = { request, outcome, progress, mailbox, draft };
