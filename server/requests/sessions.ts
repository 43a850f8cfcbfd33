import { SECOND } from "../protocol/limits.ts";
import type { Agent } from "../protocol/records.ts";
import type { Session } from "../protocol/session.ts";
import { Alarm } from "./clock.ts";
import type { Needs } from "./services.ts";

/** No signal tells that a host's process has ended, so the sessions are read this often while there are any. */
const READ_EVERY = 2 * SECOND;

export const only = <T>(list: T[]) => (list.length === 1 ? list[0] : undefined);

/** The live sessions of all hosts. Hooks write them, so the hub only reads, and tells its other parts what changed. */
export class Sessions {
  private live = new Map<string, Session>();
  private readonly alarm: Alarm;

  constructor(private readonly needs: Needs<"clock" | "failed" | "environment" | "onSessionChange">) {
    this.alarm = new Alarm(needs.clock, () => this.refresh());
  }

  all(): Session[] {
    return [...this.live.values()];
  }

  find(id: string): Session | undefined {
    return this.live.get(id);
  }

  refresh(): void {
    const { clock, environment, failed } = this.needs;
    const before = this.live;
    try {
      this.live = new Map(environment.readSessions().map((session) => [session.id, session]));
    } catch (error) {
      failed(error);
    }
    if (this.live.size > 0) this.alarm.ringBy(clock.now() + READ_EVERY);
    for (const [id, session] of new Map([...before, ...this.live])) {
      if (JSON.stringify(before.get(id)) !== JSON.stringify(this.live.get(id))) this.needs.onSessionChange(session);
    }
  }

  /** The session that an MCP process's call comes from, where that is certain. `hostPid` is the process's parent. */
  of({ name, project, session: hostId }: Agent, hostPid: number | undefined): Session | undefined {
    if (hostId !== undefined) return this.all().find((session) => session.hostId === hostId);
    const ofHost = this.all().filter(({ pid, label }) => pid === hostPid && label === name);
    const inProject = ofHost.filter((session) => session.project === project);
    return only(ofHost) ?? only(inProject) ?? only(inProject.filter(({ state }) => state === "working"));
  }
}
