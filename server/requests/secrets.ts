import { type FormSpec, sentValues } from "../protocol/kinds/form.ts";
import type { Spec } from "../protocol/kinds/index.ts";
import { HOUR, SECOND } from "../protocol/limits.ts";
import type { Agent, RequestRecord } from "../protocol/records.ts";
import { joinNotes, type Result } from "../protocol/results.ts";
import { owns } from "./ownership.ts";
import type { Needs } from "./services.ts";

const KEPT_FOR = HOUR;
/** An open page finds a new hub within a second. */
const RESENT_WITHIN = 3 * SECOND;

type Answer = NonNullable<Result["answers"]>[number];

/** A result has nothing for a secret but its id and question. */
const isSecret = ({ value, skipped, confirmed }: Answer) => value === undefined && !skipped && !confirmed;

const asksSecret = (spec: Spec): spec is FormSpec =>
  spec.kind === "form" && spec.questions.some(({ type }) => type === "secret");

const goneNote = (ids: string[]) =>
  `The secret for ${ids.join(", ")} was given, but is gone. If you still need it, ask again (with no old request_key).`;

/**
 * Secrets, which the store never sees. One stays in memory until its owner hears the answer. A script then gets the
 * value, and an agent gets a file whose name says whose it is and when it ends, so that any later hub can delete it.
 */
export class Secrets {
  private readonly held = new Map<string, { owner: Agent; values: Map<string, string> }>();

  /** Resolves once pages have sent again the secrets that died with the last hub, or have had the time to. */
  readonly restored: Promise<unknown>;
  private readonly awaited = new Map<string, () => void>();

  constructor(private readonly needs: Needs<"requests" | "agents" | "store" | "clock" | "failed">) {
    const { requests, clock } = needs;
    const resent = ({ request }: RequestRecord) =>
      new Promise<void>((resolve) => {
        this.awaited.set(request.id, resolve);
        clock.at(clock.now() + RESENT_WITHIN, resolve);
      });
    const owed = requests.active().filter((record) => this.isOwed(record));
    this.restored = Promise.all(owed.map(resent));
  }

  /** Takes the secrets out of an answer that is about to settle its request. */
  keep({ request, progress }: RequestRecord, answer: unknown): void {
    const { spec, id } = request;
    if (!asksSecret(spec)) return;
    const sent = Object.entries(sentValues(spec, answer));
    const secret = sent.filter(([name]) => spec.questions.find((question) => question.id === name)?.type === "secret");
    this.held.set(id, { owner: progress.owner, values: new Map(secret.map(([name, value]) => [name, String(value)])) });
    const { clock } = this.needs;
    clock.at(clock.now() + KEPT_FOR, () => this.held.delete(id));
  }

  /** Takes the secrets of an answer that a page has sent again, since they may have died with the last hub. */
  keepAgain(record: RequestRecord, answer: unknown): void {
    if (!this.awaited.has(record.request.id) || !this.isOwed(record)) return;
    this.keep(record, answer);
    this.awaited.get(record.request.id)?.();
    this.awaited.delete(record.request.id);
  }

  /** Completes a result that is on its way to this agent. */
  addTo<R extends Pick<Result, "id" | "answers" | "note">>(result: R, agent: Agent): R {
    const record = result.answers?.some(isSecret) ? this.needs.requests.find(result.id ?? "") : undefined;
    if (!record) return result;
    const answers = result.answers?.map((each) => (isSecret(each) ? this.handOver(each, record, agent) : each)) ?? [];
    const gone = answers.filter((each) => isSecret(each) && !each.secret_file).map(({ id }) => id);
    return { ...result, answers, note: joinNotes(result.note, gone.length > 0 && goneNote(gone)) };
  }

  agentLeft(agent: Agent): void {
    for (const [id, { owner }] of this.held) if (owner.id === agent.id) this.held.delete(id);
    this.deleteStaleFiles(agent.process);
  }

  /** Deletes the files of agents that have gone, and those whose hour is over. */
  deleteStaleFiles(ofProcess?: string): void {
    const { agents, clock, failed } = this.needs;
    const files = this.needs.store.secrets;
    const present = new Set(agents.attached().map(({ process }) => process));
    try {
      for (const name of files.names()) {
        const [process = "", endsAt] = name.split(".");
        if (ofProcess !== undefined && process !== ofProcess) continue;
        if (present.has(process) && Number(endsAt) > clock.now()) clock.at(Number(endsAt), () => files.remove(name));
        else files.remove(name);
      }
    } catch (error) {
      failed(error);
    }
  }

  private isOwed({ request, outcome, progress }: RequestRecord): boolean {
    const isRecent = outcome?.status === "answered" && outcome.at + KEPT_FOR > this.needs.clock.now();
    return asksSecret(request.spec) && isRecent && progress.deliveredAt === undefined;
  }

  private handOver(answer: Answer, record: RequestRecord, agent: Agent): Answer {
    const { clock, failed } = this.needs;
    const files = this.needs.store.secrets;
    const { request, outcome, progress } = record;
    if (!outcome || progress.owner.process !== agent.process) return answer;
    const held = owns(agent, record) ? this.held.get(request.id)?.values : undefined;
    const value = held?.get(answer.id);
    held?.delete(answer.id);
    if (agent.role === "script") return { ...answer, value };

    const endsAt = outcome.at + KEPT_FOR;
    const place = request.spec.kind === "form" && request.spec.questions.findIndex(({ id }) => id === answer.id);
    const name = [agent.process, endsAt, request.id, place].join(".");
    if (endsAt <= clock.now()) return answer;
    try {
      if (value !== undefined) {
        files.write(name, value);
        clock.at(endsAt, () => files.remove(name));
      }
      return { ...answer, secret_file: files.pathOf(name) };
    } catch (error) {
      failed(error);
      return answer;
    }
  }
}
