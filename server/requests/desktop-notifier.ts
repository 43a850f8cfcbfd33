import { SECOND } from "../protocol/limits.ts";
import { nameOf } from "../protocol/names.ts";
import type { Agent, RequestRecord } from "../protocol/records.ts";
import type { Notice } from "../protocol/window-settings.ts";
import { Alarm } from "./clock.ts";
import type { Needs } from "./services.ts";
import type { Desktop } from "./window-gate.ts";

/** Requests that come within this time of each other share a notification. */
const GATHER_FOR = 1 * SECOND;
const SHORTEST_GAP = 10 * SECOND;

/** Something that waits for the person, and has no window. */
interface News {
  /** A click opens its card. */
  record: RequestRecord;
  what: string;
  desktop: Desktop;
  isCurrent(): boolean;
  wasTold?: boolean;
}

function noticeOf(news: News[], others: Pick<Agent, "project">[]): Notice {
  const whoAsks = ({ record }: News) => nameOf(record.progress.owner, others);
  const [only] = news;
  if (only && news.length === 1) return { title: whoAsks(only), body: only.what };
  const lines = news.map((each) => `${whoAsks(each)}: ${each.what.replaceAll("\n", " ")}`);
  return { title: `${news.length} are waiting for you`, body: lines.join("\n") };
}

/** Keeps at most one desktop notification up, which names everything that the person has not looked at. */
export class DesktopNotifier {
  private readonly waiting = new Map<string | number, News>();
  private readonly alarm: Alarm;
  private shown?: ReturnType<Desktop["notify"]>;
  private shownAt = -Infinity;

  constructor(private readonly needs: Needs<"windows" | "clock" | "agents" | "sessions">) {
    this.alarm = new Alarm(needs.clock, () => this.show());
  }

  /** The person is told once for each key. */
  add(key: string | number, news: News): void {
    if (!this.waiting.has(key)) this.waiting.set(key, news);
    const due = Math.max(this.needs.clock.now() + GATHER_FOR, this.shownAt + SHORTEST_GAP);
    if (this.firstUntold()) this.alarm.ringBy(due);
  }

  /** Takes the notification down once nothing that it names is waiting. */
  review(): void {
    for (const [key, news] of this.waiting) if (!news.isCurrent()) this.waiting.delete(key);
    if (this.waiting.size === 0) this.takeDown();
  }

  private firstUntold(): News | undefined {
    return [...this.waiting.values()].find(({ wasTold }) => !wasTold);
  }

  private show(): void {
    const { windows, clock, agents, sessions } = this.needs;
    this.review();
    const first = this.firstUntold();
    if (!first || windows.gate.isPaused) return;
    const newestFirst = [...this.waiting.values()].reverse();
    for (const news of newestFirst) news.wasTold = true;
    this.takeDown();
    const notice = noticeOf(newestFirst, [...agents.attached(), ...sessions.all()]);
    this.shown = (windows.linked ?? first.desktop).notify(notice, first.record.request.id);
    this.shownAt = clock.now();
  }

  private takeDown(): void {
    this.shown?.then((close) => close?.());
    this.shown = undefined;
  }
}
