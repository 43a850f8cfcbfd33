import { kindOf, titleOf } from "../protocol/kinds/index.ts";
import type { AgentView, Summary } from "../protocol/page-calls.ts";
import { canExplain, type Mailbox, promptOf, type RequestRecord, statusOf } from "../protocol/records.ts";
import type { Agents } from "./agents.ts";
import type { HostPrompts } from "./host-prompts.ts";
import type { Waits } from "./waits.ts";

/** Requests and agents as pages are told of them. */
export class PageViews {
  constructor(private readonly needs: { agents: Agents; waits: Waits; prompts: HostPrompts }) {}

  summary(record: RequestRecord): Summary {
    const { request, progress, outcome } = record;
    const thread = progress.thread.map(({ told, closed, text }) => `${told ? 1 : 0}${closed ? 1 : 0}${text ? 1 : 0}`);
    return {
      id: request.id,
      kind: request.spec.kind,
      title: titleOf(request.spec),
      agent: { ...this.needs.prompts.agentOf(record), project: request.agent.project },
      createdAt: request.createdAt,
      expiresAt: request.expiresAt,
      status: statusOf(record),
      awaited: this.needs.waits.isListenedFor(record),
      agentPresent: this.needs.agents.isPresent(progress.owner),
      delivered: progress.deliveredAt !== undefined,
      mayRepeat: progress.mayRepeat === true,
      continues: Boolean(outcome && kindOf(request.spec).continues?.(outcome)),
      canExplain: canExplain(record),
      prompt: promptOf(record),
      replacedBy: outcome?.replacedBy,
      reported: progress.report?.status,
      sourceMoved: progress.sourceMoved,
      failureUnseen: progress.report?.unseen === true,
      revision: [statusOf(record), progress.report?.at, ...thread].join(),
    };
  }

  agent({ agent, messages }: Mailbox): AgentView {
    return { agent, messages, present: this.needs.agents.isAttached(agent.id) };
  }
}
