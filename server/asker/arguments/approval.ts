import * as z from "zod";
import { InputError } from "../../protocol/errors.ts";
import { approvalArguments } from "../../protocol/kinds/approval.ts";
import { limits, SECOND } from "../../protocol/limits.ts";
import { offeredChoices } from "./question-shapes.ts";
import { defineRequestArguments } from "./read.ts";
import { decoded, type Fields, field, isFields } from "./repair.ts";

const EXPIRY_RANGE = "must be from 5 seconds to 30 days";

/** Any other field would be dropped, and the person would approve something that they had not seen. */
function checkNothingElse(preview: Fields): void {
  const filled = Object.keys(preview).filter((key) => key !== "format" && field(preview, key) !== undefined);
  if (filled.length <= 1) return;
  throw new InputError(
    `preview takes only format and body, or path or git in place of body, and has ${filled.join(", ")}. Put all that matters in body.`,
  );
}

/** The fields of a preview that was sent as JSON text. */
const ENCODED_PREVIEW = /^(body,format|format,git|format,path)$/;

function asPreview(sent: unknown): unknown {
  const inner = decoded(sent);
  if (isFields(sent)) checkNothingElse(sent);
  if (isFields(sent)) return sent;
  // JSON text is a preview only if it has just a preview's fields. Any other is the thing to approve.
  if (isFields(inner) && ENCODED_PREVIEW.test(Object.keys(inner).sort().join())) return inner;
  return typeof sent === "string" ? { format: "text", body: sent } : sent;
}

const BUTTON_WORD = /^(approve|accept|allow|confirm|ok|yes|edit|reject|deny|decline|cancel|no)$/i;

function checkNoChoices(fields: Fields): void {
  const labels = [offeredChoices(fields) ?? []].flat().map((option) => (isFields(option) ? option.label : option));
  if (labels.every((label) => typeof label === "string" && BUTTON_WORD.test(label))) return;
  throw new InputError("options cannot be shown on an approval. To offer choices, use ask_user.");
}

function reshape(fields: Fields): Fields {
  checkNoChoices(fields);
  const editable = decoded(fields.editable);
  const isBodyList = Array.isArray(editable) && editable.every((path) => path === "preview.body");
  return { ...fields, preview: asPreview(fields.preview), editable: isBodyList ? editable.length > 0 : editable };
}

const previewArguments = z
  .object({
    format: approvalArguments.shape.preview.shape.format.optional(),
    body: approvalArguments.shape.preview.shape.body.optional(),
    path: z.string().optional().describe("In place of body: a file in the project"),
    git: z.string().optional().describe("In place of body: working, staged, or a range such as main..HEAD"),
  })
  .refine(({ body, path, git }) => body ?? path ?? git, {
    path: ["body"],
    error: "is required, unless there is a path or git",
  });

export const approvalRequest = defineRequestArguments({
  input: approvalArguments.extend({
    preview: previewArguments,
    project_directory: z.string().optional().describe("Absolute path of the project or git worktree you work in"),
    follows: z.string().optional().describe("Id of the version that this revises"),
    expires_in: z
      .number()
      .min(5, EXPIRY_RANGE)
      .max(limits.openFor / SECOND, EXPIRY_RANGE)
      .optional()
      .describe("Seconds, 5 to 2592000. Default 72 hours"),
    idempotency_key: z.string().optional().describe("Same key and content, same request"),
    wait: z.boolean().default(true).describe("false queues it; collect with await_decision"),
  }),
  reshape,
  submission: ({
    expires_in,
    idempotency_key,
    wait,
    kind,
    follows,
    preview: { body, ...from },
    project_directory: _project,
    ...input
  }) => ({
    // Without a format the body is shown exactly as it is, which hides nothing.
    spec: { ...input, kind: "approval", tag: kind, preview: { format: from.format ?? "text", body: body ?? "" } },
    previewFrom: body === undefined ? from : undefined,
    follows: follows?.trim(),
    blocks: wait,
    key: idempotency_key,
    openFor: expires_in === undefined ? limits.approvalOpenFor : expires_in * SECOND,
  }),
});
