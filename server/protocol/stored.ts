// What each stored file must hold to be trusted. These schemas share nothing with the rules for input, so that
// tightening a rule cannot make a stored file unreadable. They keep the fields that they do not name.

import * as z from "zod";
import { isKindName, kindOf, type Spec } from "./kinds/index.ts";
import type { Attachment, Draft, Mailbox, Outcome, Progress, StoredRequest } from "./records.ts";
import { SETTLED_STATUSES } from "./result-fields.ts";
import { ROLE_NAMES, type Role } from "./roles.ts";

/** Raise this only together with a migration: what an earlier release stored must still open. */
export const FORMAT = 1;

const id = z.string().regex(/^[\w-]+$/);

/** An agent may be stored with the flags `script` and `placeholder` in place of its role. */
const agent = z
  .looseObject({
    id,
    process: z.string(),
    pid: z.number(),
    name: z.string(),
    project: z.string(),
    role: z.enum(ROLE_NAMES).optional(),
  })
  .transform(({ script, placeholder, ...rest }) => {
    const byFlags: Role = placeholder ? "session" : script ? "script" : "mcp";
    return { ...rest, role: rest.role ?? byFlags };
  });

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

/** An outcome may be stored with a sentence in place of the code `dismissed`, or of the parts of `unheard`. */
const outcome: z.ZodType<Outcome> = z
  .looseObject({
    status: z.enum(SETTLED_STATUSES),
    at: z.number(),
    comments: z.string().optional(),
    attachments: z.array(attachment).optional(),
    unheard: z
      .union([z.looseObject({ comment: z.string() }), z.string().transform((comment) => ({ comment }))])
      .optional(),
  })
  .transform((each) =>
    each.detail === "Dismissed." ? { ...each, detail: undefined, why: "dismissed" as const } : each,
  );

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
