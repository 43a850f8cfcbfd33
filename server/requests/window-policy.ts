import { type Origin, originOf } from "../desktop/opening-rule.ts";
import type { WaitOptions } from "../protocol/asker-calls.ts";
import { shortTitleOf } from "../protocol/kinds/index.ts";
import { SECOND } from "../protocol/limits.ts";
import { askedAt, promptOf, type RequestRecord } from "../protocol/records.ts";
import { Alarm } from "./clock.ts";
import type { Needs } from "./services.ts";
import type { Asker } from "./waits.ts";

const CLOSED_AFTER = 5 * SECOND;
const UNTOLD_CLOSE_STALE = 60 * SECOND;
const UNSEEN_AFTER = 15 * SECOND;

export type ShowOptions = Pick<WaitOptions, "opensWindows" | "startedByPerson" | "retry">;

/** A request that should be on a screen, and the asker that would open the window. */
interface Watch {
  record: RequestRecord;
  asker: Asker;
  askedAt: number;
  opensWindows: boolean;
  origin: Origin;
  /** Ends the call. It is absent once the call has returned: the request still gets its window. */
  end?(reason: "window_closed" | "not_seen"): void;
  /** Opening a window has failed for this request, and the agent was told. */
  gaveUp: boolean;
  wantedSince: number;
  hadPage?: boolean;
  /** The rule for opening a window has said not yet. */
  isHeld?: boolean;
  launchedAt?: number;
}

/** False once the request needs the person no longer, or its asker has gone. */
const isWanted = ({ asker, record }: Watch) =>
  !asker.hasLeft && (!record.outcome || record.progress.report?.unseen === true);

/** A desktop keeps its notifications for longer than popask keeps a permission, whose command can hold a secret. */
function noticeText({ request, outcome }: RequestRecord): string {
  if (request.prompt?.topic === "permission") return "Asks for a permission";
  return `${outcome ? "Failed: " : ""}${shortTitleOf(request.spec)}`;
}

/** Decides when a request needs a window, and tells its call when that window was closed or never came. */
export class WindowPolicy {
  /** Requests whose window was closed so near the end of a wait that the next wait must tell of it. */
  readonly untoldCloses = new Set<number>();
  private readonly watches = new Set<Watch>();
  private readonly alarm: Alarm;

  constructor(private readonly needs: Needs<"windows" | "desktopNotifier" | "clock" | "startedAt" | "environment">) {
    this.alarm = new Alarm(needs.clock, () => this.review());
  }

  /** Sees that the request gets on a screen. Returns what to call when its call ends. */
  show(record: RequestRecord, asker: Asker, options: ShowOptions, end?: Watch["end"]): () => void {
    const { windows, clock } = this.needs;
    // A request that was held back when its last call ended goes on from there.
    const held = [...this.watches].find((other) => other.isHeld && !other.end && other.askedAt === askedAt(record));
    if (held) this.watches.delete(held);
    const watch: Watch = {
      record,
      asker,
      end,
      askedAt: askedAt(record),
      opensWindows: options.opensWindows,
      origin: originOf(options.startedByPerson ?? false, promptOf(record)),
      gaveUp: end !== undefined && record.progress.notSeenTold === true,
      wantedSince: held?.wantedSince ?? clock.now(),
    };
    const sinceClose = clock.now() - windows.leftAt;
    const stillClosed = sinceClose < UNTOLD_CLOSE_STALE || this.waitsForPhone(watch);
    const untold = this.untoldCloses.delete(watch.askedAt) && stillClosed;
    const justClosed = options.retry || untold || sinceClose < CLOSED_AFTER;
    watch.hadPage = !held && end !== undefined && justClosed && windows.haveShown(watch.askedAt);
    this.watches.add(watch);
    this.review([watch]);
    return () => this.callEnded(watch);
  }

  launchAgain(): void {
    for (const watch of this.watches) watch.launchedAt = undefined;
    this.review();
  }

  /** Ends the calls that counted on the window which this asker, or else the linked desktop, has failed to open. */
  giveUpLaunch(asker?: object): void {
    for (const watch of this.watches) {
      if (watch.launchedAt === undefined || !watch.opensWindows) continue;
      // Another asker may have a desktop where this one has none, so it gets its own try.
      if (asker && watch.asker !== asker) watch.launchedAt = undefined;
      else if (!watch.end) this.drop(watch);
      else if (!watch.gaveUp && !this.reachesPhone(watch)) watch.end?.("not_seen");
    }
    this.review();
  }

  review(watches = [...this.watches]): void {
    for (const watch of watches) if (this.watches.has(watch)) this.alarm.ringBy(this.advance(watch));
  }

  private callEnded(watch: Watch): void {
    if (watch.isHeld && isWanted(watch)) watch.end = undefined;
    else if (this.watches.delete(watch) && watch.hadPage && !this.needs.windows.hasPage)
      this.untoldCloses.add(watch.askedAt);
  }

  /** Does what is due for one watch, and returns when to look at it again. */
  private advance(watch: Watch): number {
    const { windows, clock, startedAt } = this.needs;
    const now = clock.now();
    if (!watch.end && !isWanted(watch)) return this.drop(watch);
    watch.isHeld = false;
    const wasShown = windows.haveShown(watch.askedAt);
    if (windows.hasPage) watch.hadPage = wasShown;
    if (windows.hasPage && wasShown) {
      watch.launchedAt = undefined;
      return watch.end || !windows.isConfirmed(watch.askedAt) ? Infinity : this.drop(watch);
    }
    // Closing the window during a pause puts its requests off, and does not turn them away.
    if (windows.gate.isPaused && watch.origin !== "person") watch.hadPage = false;
    if (watch.hadPage) {
      const closedAt = Math.max(windows.leftAt, startedAt) + CLOSED_AFTER;
      if (now < closedAt) return closedAt;
      // The phone can be revoked, or its notification fail, so this is looked at again.
      return this.waitsForPhone(watch) ? now + CLOSED_AFTER : this.drop(watch, "window_closed");
    }
    if (watch.gaveUp && !wasShown) return Infinity;
    if (watch.launchedAt === undefined) {
      const heldUntil = now < windows.holdUntil ? windows.holdUntil : this.holdBack(watch);
      if (heldUntil !== undefined) return heldUntil;
      watch.launchedAt = this.launch(watch, now);
    }
    if (!watch.opensWindows || watch.gaveUp) return watch.end ? Infinity : this.drop(watch);
    // The window may yet be called off, so even a request with no call is watched until it comes.
    if (now < watch.launchedAt + UNSEEN_AFTER) return watch.launchedAt + UNSEEN_AFTER;
    if (!watch.end) return this.drop(watch);
    return this.reachesPhone(watch) ? now + UNSEEN_AFTER : this.drop(watch, "not_seen");
  }

  /** Ends a watch, and with a reason its call too. There is then no time at which to look at it again. */
  private drop(watch: Watch, reason?: "window_closed" | "not_seen"): number {
    this.watches.delete(watch);
    if (reason) watch.end?.(reason);
    return Infinity;
  }

  /** Returns when to ask again whether the window may open, or `undefined` if it may open now. */
  private holdBack(watch: Watch): number | undefined {
    const { windows, desktopNotifier } = this.needs;
    const { linked, gate, timesShown } = windows;
    const { origin, record } = watch;
    const desktop = linked ?? watch.asker.desktop;
    if (!desktop) return undefined;
    let opening = gate.decide(desktop, origin, watch.wantedSince);
    if (linked && opening.action === "open") opening = linked.decide(record.request.id, origin);
    if (opening.action === "open") return undefined;
    if (opening.action === "give_back") return this.drop(watch, "not_seen");
    watch.isHeld = true;
    if (opening.action === "read_idle_time") return Infinity;
    const isCurrent = () => isWanted(watch) && windows.timesShown === timesShown;
    if (opening.notify) desktopNotifier.add(watch.askedAt, { record, what: noticeText(record), desktop, isCurrent });
    return opening.until;
  }

  /** Returns when the window was launched. Requests that arrive while a window is opening share it. */
  private launch({ record, asker, opensWindows }: Watch, now: number): number {
    const { windows } = this.needs;
    const { linked, launchedAt } = windows;
    const isOpening = launchedAt !== undefined && now < launchedAt + UNSEEN_AFTER;
    if (linked && !isOpening) linked.open(record.request.id);
    if (!linked && (!isOpening || !opensWindows)) asker.openWindow(record.request.id);
    if (!isOpening && (linked || opensWindows)) windows.launchedAt = now;
    return windows.launchedAt ?? now;
  }

  /** A prompt that blocks its terminal goes back there when the window closes, even if a phone could answer. */
  private waitsForPhone({ askedAt, origin }: Watch): boolean {
    const { phones } = this.needs.environment;
    if (!phones || origin === "prompt_blocking_terminal") return false;
    return phones.haveShown(askedAt) || phones.areNotified();
  }

  private reachesPhone(watch: Watch): boolean {
    return this.needs.environment.phones?.haveShown(watch.askedAt) || this.waitsForPhone(watch);
  }
}
