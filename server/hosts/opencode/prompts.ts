import { resolve } from "node:path";
import * as z from "zod";
import { reviewText } from "../../asker/review-text.ts";
import { type HookInput, strings } from "../shared/hook-format.ts";
import {
  approvalSpec,
  commandCard,
  detailsOf,
  filesTitle,
  inputCard,
  isPopaskTool,
  type PermissionCard,
  readText,
  shownPath,
} from "../shared/permissions.ts";
import type { Card, Prompt } from "../shared/prompt.ts";
import { commentFor, hostQuestion, picksOf, showQuestions } from "../shared/questions.ts";
import { skipText } from "../shared/wording.ts";

const event = z.object({
  type: z.string(),
  directory: z.string(),
  worktree: z.string().optional(),
  /** Set where the session is a subagent of this one. */
  parent: z.string().optional(),
  /** The input of the tool call that asks, which opencode's event leaves out. */
  args: z.record(z.string(), z.unknown()).optional(),
  properties: z.looseObject({ id: z.string().regex(/^[\w-]+$/), sessionID: z.string() }),
});

type Event = z.infer<typeof event>;

const questionList = z
  .array(hostQuestion.extend({ multiple: z.boolean().default(false), custom: z.boolean().default(true) }))
  .min(1);

const permissionAsked = z.object({
  permission: z.string(),
  patterns: z.array(z.string()),
  always: z.array(z.string()).default([]),
  metadata: z.record(z.string(), z.unknown()).default({}),
});

const editedFile = z.object({
  patch: z.string().optional(),
  filePath: z.string().optional(),
  movePath: z.string().optional(),
  file: z.string().optional(),
});

const editDetails = z.object({
  diff: z.string().optional(),
  filepath: z.string().optional(),
  files: z.array(editedFile).default([]),
});

/** A diff names only where a file is now. Where it goes is `movePath` in opencode 1, and `file` in opencode 2. */
function moveOf({ patch = "", filePath, movePath, file }: z.infer<typeof editedFile>, directory: string) {
  const source = filePath ?? /^--- (.+)/m.exec(patch)?.[1];
  const target = movePath ?? file;
  if (!source || !target) return [];
  const [from, to] = [shownPath(source, directory), shownPath(target, directory)];
  return from === to ? [] : [{ label: `Moves ${from} to`, text: to }];
}

/** opencode reviews a plan as a yes/no question that names the plan's file. */
function planNamedIn(question: string, { worktree, directory }: Event): string | undefined {
  const [, path] = /^Plan at (.+\.md) is complete\./.exec(question) ?? [];
  try {
    return path && readText(resolve(worktree ?? directory, path));
  } catch {
    return undefined;
  }
}

function questionCard(asked: Event): Card {
  const questions = questionList
    .parse(asked.properties.questions)
    .map((each) => ({ ...each, allowsOther: each.custom }));
  const takesAnyText = questions.every(({ custom }) => custom);
  const url = `/question/${asked.properties.id}`;
  return {
    ...showQuestions(questions, takesAnyText ? undefined : planNamedIn(questions[0]?.question ?? "", asked)),
    decision(result) {
      const words = reviewText(result);
      if (result.status !== "answered") {
        // opencode's rejection carries no words, so the person's words go as the answer. That is unsafe for a plan's
        // question, which takes any answer other than "No" for a yes.
        const answers = questions.map(() => [skipText(result)]);
        return words && takesAnyText ? { url: `${url}/reply`, body: { answers } } : { url: `${url}/reject` };
      }
      const answers = picksOf(result);
      if (words) for (const answer of answers) answer.push(`(The user added: ${commentFor(questions, words)})`);
      return { url: `${url}/reply`, body: { answers } };
    },
  };
}

function toolCard({ permission, patterns, metadata }: z.infer<typeof permissionAsked>, asked: Event): PermissionCard {
  const { directory, args = {} } = asked;
  const { command, workdir = directory, ...rest } = { ...args, ...metadata };
  if ((permission === "bash" || permission === "shell") && typeof command === "string") {
    return commandCard(command, resolve(directory, String(workdir)), rest);
  }
  const edit = permission === "edit" ? editDetails.safeParse(metadata).data : undefined;
  const diff = edit?.diff ?? edit?.files.map(({ patch }) => patch ?? "").join("\n");
  if (edit && diff) {
    const moves = edit.files.flatMap((file) => moveOf(file, directory));
    const title = filesTitle(patterns.length === 1 && edit.filepath ? [edit.filepath] : patterns, directory);
    return { spec: approvalSpec(title, "diff", diff), details: [...detailsOf({ Folder: directory }), ...moves] };
  }
  return inputCard(permission, { "applies to": patterns.join("\n"), ...args, ...metadata });
}

function permissionCard(asked: Event): Card | undefined {
  const request = permissionAsked.parse(asked.properties);
  const { permission, always } = request;
  if (isPopaskTool(permission)) return undefined;
  return {
    topic: "permission",
    ...toolCard(request, asked),
    rules: always.length > 0 ? [`${permission} for ${always.join(" and ")} until opencode restarts`] : [],
    decision(result, choices) {
      const allowance = choices.rules.length > 0 ? "always" : "once";
      const body =
        result.status === "approved"
          ? { reply: allowance }
          : { reply: "reject", message: reviewText(result) || undefined };
      return { url: `/permission/${asked.properties.id}/reply`, body };
    },
  };
}

export function readPrompt(input: HookInput): Prompt | undefined {
  const asked = event.parse(input);
  const card = asked.type === "question.asked" ? questionCard(asked) : permissionCard(asked);
  const { sessionID, id: call } = asked.properties;
  const [session = sessionID, subagent] = strings(asked.parent, sessionID);
  return (
    card && { ...card, session, subagent, call, projects: [asked.directory], inTerminal: true, reachesModel: false }
  );
}
