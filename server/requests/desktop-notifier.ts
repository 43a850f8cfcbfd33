import { SECOND } from "../protocol/limits.ts";
import type { Notice } from "../protocol/window-settings.ts";
import type { Clock } from "./clock.ts";
import type { Desktop } from "./window-gate.ts";

/** Requests that come within this time of each other share a notification. */
const GATHER_FOR = 1 * SECOND;
const SHORTEST_GAP = 10 * SECOND;

/** Something that waits for the person, and has no window. */
export interface News {
  /** The person is told once for each key. */
  key: string;
  /** The card that a click opens. */
  id: string;
  who: string;
  what: string;
  desktop: Desktop;
  isCurrent(): boolean;
}

function noticeOf(news: News[]): Notice {
  const [only] = news;
  if (only && news.length === 1) return { title: only.who, body: only.what };
  const lines = news.map(({ who, what }) => `${who}: ${what.replaceAll("\n", " ")}`);
  return { title: `${news.length} are waiting for you`, body: lines.join("\n") };
}

/** Keeps at most one desktop notification up, which names everything that the person has not looked at. */
export class DesktopNotifier {
  /** While another machine's desktop is linked, it gets every notification. */
  linked?: Desktop;
  private readonly waiting = new Map<string, News>();
  private readonly told = new WeakSet<News>();
  private shown?: ReturnType<Desktop["notify"]>;
  private shownAt = -Infinity;
  private isScheduled = false;

  constructor(
    private readonly clock: Clock,
    private readonly isPaused: () => boolean,
  ) {}

  add(news: News): void {
    if (!this.waiting.has(news.key)) this.waiting.set(news.key, news);
    if (this.isScheduled || this.untold().length === 0) return;
    this.isScheduled = true;
    this.clock.at(Math.max(this.clock.now() + GATHER_FOR, this.shownAt + SHORTEST_GAP), () => this.show());
  }

  /** Takes the notification down once nothing that it names is waiting. */
  review(): void {
    for (const [key, news] of this.waiting) if (!news.isCurrent()) this.waiting.delete(key);
    if (this.waiting.size === 0) this.takeDown();
  }

  private untold(): News[] {
    return [...this.waiting.values()].filter((news) => !this.told.has(news));
  }

  private show(): void {
    this.isScheduled = false;
    this.review();
    const [first] = this.untold();
    if (!first || this.isPaused()) return;
    const newestFirst = [...this.waiting.values()].reverse();
    for (const news of newestFirst) this.told.add(news);
    this.takeDown();
    this.shown = (this.linked ?? first.desktop).notify(noticeOf(newestFirst), first.id);
    this.shownAt = this.clock.now();
  }

  private takeDown(): void {
    this.shown?.then((close) => close?.());
    this.shown = undefined;
  }
}
