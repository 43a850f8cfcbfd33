import * as z from "zod";
import { reviewText, reviewTextBesideEdit } from "../../asker/review-text.ts";
import type { HookInput } from "../shared/hook-format.ts";
import { allow, askedBy, deny, type PermissionRequest, permissionRequest } from "../shared/permission-request.ts";
import { approvalSpec, isPopaskTool, planTitle } from "../shared/permissions.ts";
import type { Card, Prompt } from "../shared/prompt.ts";
import { commentFor, hostQuestion, picksOf, showQuestions } from "../shared/questions.ts";
import { explainText, planRefusalText, refusalText, skipText } from "../shared/wording.ts";
import { callOf, projectsOf } from "./hook.ts";
import { callName, lastingRules, toolCard } from "./permissions.ts";
import { leftPrompt } from "./status.ts";
import { hasResult, saidBefore } from "./transcript.ts";

const questionList = z
  .array(hostQuestion.extend({ multiSelect: z.boolean().default(false) }))
  .min(1)
  // Answers go back by the question's text.
  .refine((all) => new Set(all.map(({ question }) => question)).size === all.length);

/** As the terminal joins them, so that a comma in a label does not read as two picks. */
function joinedPicks(picks: string[], multiple: boolean): string {
  return picks.map((pick) => (multiple && pick.includes(",") ? JSON.stringify(pick) : pick)).join(", ");
}

async function questionCard(request: PermissionRequest): Promise<Card> {
  const questions = questionList.parse(request.tool_input.questions);
  const asked = questions.map((each) => ({ ...each, multiple: each.multiSelect, allowsOther: true }));
  return {
    ...showQuestions(asked, await saidBefore(request)),
    decision(result) {
      if (result.status === "pending") return deny(explainText(result));
      if (result.status !== "answered") return deny(skipText(result));
      const picks = picksOf(result);
      const answers = Object.fromEntries(
        asked.map(({ question, multiple }, index) => [question, joinedPicks(picks[index] ?? [], multiple)]),
      );
      const notes = reviewText(result);
      const noted = asked.map(({ question }) => [question, { notes: commentFor(asked, notes) }]);
      const annotations = notes ? Object.fromEntries(noted) : undefined;
      // The model's own input could hold answers or notes, which must not pass for the person's.
      return allow({ updatedInput: { ...request.tool_input, answers, annotations } });
    },
  };
}

/** With no mode, Claude Code goes back to the one that it had before planning. */
const PLAN_MODES = [
  { label: "Go on in the mode from before" },
  { mode: "default", label: "Ask before each edit" },
  { mode: "acceptEdits", label: "Accept edits without asking" },
];

function planCard({ tool_input }: PermissionRequest): Card {
  const plan = z.string().parse(tool_input.plan);
  return {
    topic: "plan",
    spec: approvalSpec(planTitle(plan), "markdown", plan),
    modes: PLAN_MODES.map(({ label }) => label),
    decision(result, choices) {
      if (result.status !== "approved") return deny(planRefusalText(result));
      const words = reviewTextBesideEdit(result, plan);
      // Claude Code ignores an approval that has no plan, and passes on no other text, so notes are added to the plan.
      const approved = [result.preview?.body ?? plan, words && `## Notes from the user's review\n\n${words}`];
      const { mode } = PLAN_MODES[choices.mode] ?? {};
      return allow({
        updatedInput: { ...tool_input, plan: approved.filter(Boolean).join("\n\n") },
        updatedPermissions: mode && [{ type: "setMode", mode, destination: "session" }],
      });
    },
  };
}

async function permissionCard(request: PermissionRequest): Promise<Card> {
  const offered = lastingRules(request.permission_suggestions ?? []);
  return {
    topic: "permission",
    ...(await toolCard(request)),
    callName: callName(request),
    rules: offered.map(({ label }) => label),
    decision(result, choices) {
      if (result.status !== "approved") return deny(refusalText(result));
      const updatedPermissions = choices.rules.map((index) => offered[index]?.suggestion);
      return allow(updatedPermissions.length > 0 ? { updatedPermissions } : {});
    },
  };
}

function cardOf(request: PermissionRequest): Card | Promise<Card> {
  if (request.tool_name === "AskUserQuestion") return questionCard(request);
  return request.tool_name === "ExitPlanMode" ? planCard(request) : permissionCard(request);
}

export async function readPrompt(input: HookInput): Promise<Prompt | undefined> {
  const request = permissionRequest.parse(input);
  if (isPopaskTool(request.tool_name)) return undefined;
  // The terminal shows a subagent's prompt only once the hook has ended.
  const inTerminal = request.agent_id === undefined;
  return {
    ...askedBy(request, await cardOf(request)),
    projects: projectsOf(input),
    call: callOf(input),
    answeredElsewhere: inTerminal ? (session) => Promise.race([leftPrompt(session), hasResult(request)]) : undefined,
    inTerminal,
    reachesModel: true,
  };
}
