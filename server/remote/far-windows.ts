import type { Origin } from "../desktop/opening-rule.ts";
import { DAY, SECOND } from "../protocol/limits.ts";
import type { ToDesktop, ToFarHub } from "../protocol/link.ts";
import { Alarm, type Clock } from "../requests/clock.ts";
import { type Desktop, WindowGate } from "../requests/window-gate.ts";

/** After this many windows that the person did not touch, a machine gets notifications instead. */
const MOST_UNTOUCHED_WINDOWS = 5;
const MOST_WISHES = 1000;
/** The far hub may open a window for this long after it is told so, which covers a slow round trip. */
const VERDICT_LASTS = 3 * SECOND;
const SHORTEST_NOTIFICATION_GAP = 5 * SECOND;
const PAGE_RETURNS_WITHIN = 2 * SECOND;

interface Needs {
  name: string;
  clock: Clock;
  desktop: Desktop;
  send(message: ToFarHub): void;
  /** Opens the machine's page at this card. Resolves with whether a browser started. */
  open(id: string): Promise<boolean>;
}

interface Wish {
  origin: Origin;
  since: number;
  mayNotify?: boolean;
}

/** Applies this desktop's rules to a far hub's wishes for windows and notifications. That hub hears only the verdicts. */
export class FarWindows {
  private readonly wishes = new Map<string, Wish>();
  private readonly gate: WindowGate;
  private untouchedWindows = 0;
  private mayOpenUntil = 0;
  private holdUntil = 0;
  private notifiedAt = -Infinity;
  private notification?: ReturnType<Desktop["notify"]>;
  private readonly alarm: Alarm;

  constructor(private readonly needs: Needs) {
    this.gate = new WindowGate(needs.clock, 0, () => this.review());
    this.alarm = new Alarm(needs.clock, () => this.review());
  }

  /** Starts afresh with a far hub. A page that was open gets time to come back before another is opened. */
  restart({ hadPage }: { hadPage: boolean }): void {
    this.wishes.clear();
    this.takeDown();
    this.holdUntil = hadPage ? this.needs.clock.now() + PAGE_RETURNS_WITHIN : 0;
    if (this.gate.isPaused) this.pauseUntil(this.gate.pausedUntil);
  }

  pauseUntil(time: number): void {
    const wasPaused = this.gate.isPaused;
    this.gate.pausedUntil = time;
    // JSON has no Infinity.
    const lasts = Math.min(time - this.needs.clock.now(), 365 * DAY);
    if (lasts > 0) this.needs.send({ type: "pause", lasts });
    else if (wasPaused) this.needs.send({ type: "resume" });
    this.review();
  }

  notePerson(): void {
    this.untouchedWindows = 0;
  }

  receive(message: Exclude<ToDesktop, { type: "status" | "linked" }>): void {
    if (message.type === "open") this.open(message.id);
    else if (message.type === "notify") this.notify(message);
    else if (message.type === "take_down") this.takeDown();
    else {
      const [oldest = ""] = this.wishes.keys();
      if (this.wishes.size >= MOST_WISHES) this.wishes.delete(oldest);
      this.wishes.set(message.id, { origin: message.origin, since: this.needs.clock.now() });
      this.review();
    }
  }

  takeDown(): void {
    this.notification?.then((close) => close?.());
    this.notification = undefined;
  }

  private get isOverLimit(): boolean {
    return this.untouchedWindows >= MOST_UNTOUCHED_WINDOWS;
  }

  private review(): void {
    if (this.needs.clock.now() < this.holdUntil) this.alarm.ringBy(this.holdUntil);
    else for (const [id, wish] of this.wishes) this.alarm.ringBy(this.decide(id, wish));
  }

  /** Returns when to decide again. */
  private decide(id: string, wish: Wish): number {
    const { desktop, clock, send } = this.needs;
    const opening = this.gate.decide(
      this.isOverLimit ? { ...desktop, mode: "quiet" } : desktop,
      wish.origin,
      wish.since,
    );
    if (opening.action === "read_idle_time") return Infinity;
    if (opening.action === "hold") {
      if (opening.notify && !wish.mayNotify) send({ type: "verdict", id, verdict: "notify" });
      wish.mayNotify ||= opening.notify;
      return opening.until;
    }
    this.wishes.delete(id);
    if (opening.action === "open") this.mayOpenUntil = clock.now() + VERDICT_LASTS;
    send({ type: "verdict", id, verdict: opening.action });
    return Infinity;
  }

  private async open(id: string): Promise<void> {
    const mayOpen = this.needs.clock.now() < this.mayOpenUntil && !this.gate.isPaused && !this.isOverLimit;
    this.mayOpenUntil = 0;
    if (mayOpen) this.untouchedWindows++;
    if (!mayOpen || !(await this.needs.open(id))) this.needs.send({ type: "open_failed" });
  }

  private notify({ id, title, body }: Extract<ToDesktop, { type: "notify" }>): void {
    const { name, clock, desktop } = this.needs;
    if (this.gate.isPaused || clock.now() < this.notifiedAt + SHORTEST_NOTIFICATION_GAP) return;
    this.takeDown();
    this.notifiedAt = clock.now();
    this.notification = desktop.notify({ title: `${name}: ${title}`, body }, id);
  }
}
