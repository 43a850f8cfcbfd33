import type { Origin } from "../desktop/opening-rule.ts";
import { SECOND } from "../protocol/limits.ts";
import type { RequestRecord } from "../protocol/records.ts";
import type { Clock } from "./clock.ts";
import { DesktopNotifier, type News } from "./desktop-notifier.ts";
import { type Desktop, type LinkedDesktop, WindowGate } from "./window-gate.ts";

const CLOSED_AFTER = 5 * SECOND;
const UNTOLD_CLOSE_STALE = 60 * SECOND;
const UNSEEN_AFTER = 15 * SECOND;
/** Long enough for a reloading page, or one whose hub was restarted, to come back. */
const RELOAD_GRACE = 1 * SECOND;
const RESTART_GRACE = 2 * SECOND;

/** What the next hub needs to know about the pages. */
export interface PageMemory {
  pageOpen: boolean;
  /** Requests made up to this time have been shown. */
  seenUpTo: number;
}

/** A call whose request should be on a screen. */
export interface Watch {
  askedAt: number;
  /** Who would open the window. */
  asker: object;
  opensWindows: boolean;
  desktop?: Desktop;
  origin: Origin;
  retry: boolean;
  /** Opening a window has failed for this request, and the agent was told. */
  gaveUp: boolean;
  /** False once the request needs the person no longer, or its asker has gone. */
  isWanted(): boolean;
  describe(): Pick<News, "id" | "who" | "what">;
  launch(): void;
  /** Absent for a call that has returned: it gets its window, and hears no more. */
  end?(reason: "window_closed" | "not_seen"): void;
}

/** Paired phones. Their pages are not among the policy's own, so none ever stands in for a window. */
export interface PhoneReach {
  /** Whether a phone has had the request that was made at this time on its screen. */
  haveShown(askedAt: number): boolean;
  /** Whether a notification has gone to a phone that can answer, or will. */
  areNotified(): boolean;
}

const NO_PHONES: PhoneReach = { haveShown: () => false, areNotified: () => false };

interface WatchState {
  wantedSince: number;
  hadPage: boolean;
  /** The rule for opening a window has said not yet. */
  isHeld?: boolean;
  launchedAt?: number;
}

interface Needs {
  clock: Clock;
  pageMemory: PageMemory;
  rememberPages(memory: PageMemory): void;
  pausedUntil: number;
  phones?: PhoneReach;
}

/** Decides when a window is needed, and when one has been closed or never came. */
export class WindowPolicy {
  /** When the person last did something on any page. */
  lastSignOfPerson = 0;
  /** Each page, and whether a person would notice a change in it. */
  private readonly pages = new Map<object, boolean>();
  private readonly watches = new Map<Watch, WatchState>();
  /** Requests whose window was closed so near the end of a wait that the next wait must tell of it. */
  private readonly untoldCloses = new Set<number>();
  private seenUpTo: number;
  private newest = 0;
  private leftAt = -Infinity;
  private holdUntil: number;
  private launchedAt?: number;
  private nextReview = Infinity;
  private cancelReview = () => {};
  /** Goes up each time that a page comes before the person. */
  private timesShown = 0;
  /** The first is the one that was linked last, and it gets the windows. */
  private links: LinkedDesktop[] = [];
  private readonly startedAt: number;
  private readonly clock: Clock;
  private readonly phones: PhoneReach;
  private readonly gate: WindowGate;
  readonly notifier: DesktopNotifier;

  constructor(private readonly needs: Needs) {
    const { clock, pageMemory, pausedUntil, phones = NO_PHONES } = needs;
    this.clock = clock;
    this.phones = phones;
    this.gate = new WindowGate(clock, pausedUntil, () => this.review());
    this.notifier = new DesktopNotifier(clock, () => this.isPaused);
    this.startedAt = clock.now();
    this.seenUpTo = Math.min(pageMemory.seenUpTo, this.startedAt);
    this.holdUntil = pageMemory.pageOpen ? this.startedAt + RESTART_GRACE : 0;
  }

  get isPaused(): boolean {
    return this.gate.isPaused;
  }

  get isLinked(): boolean {
    return this.links.length > 0;
  }

  link(desktop: LinkedDesktop): void {
    this.setLinks([desktop, ...this.links]);
  }

  unlink(desktop: LinkedDesktop): void {
    this.setLinks(this.links.filter((other) => other !== desktop));
  }

  private setLinks(links: LinkedDesktop[]): void {
    this.links = links;
    this.notifier.linked = links[0];
    this.cancelLaunch();
  }

  pauseUntil(time: number): void {
    this.gate.pausedUntil = time;
    this.review();
  }

  /** Later than that of any request so far, even within a millisecond, so that a new one never counts as seen. */
  nextCreationTime(): number {
    return Math.max(this.clock.now(), this.newest + 1, this.seenUpTo + 1);
  }

  wasShownAnywhere(askedAt: number): boolean {
    return this.hasSeen(askedAt) || this.phones.haveShown(askedAt);
  }

  noteRequest(askedAt: number): void {
    this.newest = Math.max(this.newest, askedAt);
    if (this.isAttended() && this.newest > this.seenUpTo) this.pagesChanged();
  }

  /** A window that showed the request before no longer counts as having shown it. */
  markAsNews(record: RequestRecord): void {
    record.takenUpAt = this.nextCreationTime();
    this.noteRequest(record.takenUpAt);
  }

  notePerson(): void {
    this.lastSignOfPerson = this.clock.now();
  }

  /** A window is on its way, so no other is needed. */
  noteLaunch(): void {
    this.launchedAt = this.clock.now();
  }

  /** The window that was said to be on its way was not opened after all. */
  cancelLaunch(): void {
    this.launchedAt = undefined;
    for (const state of this.watches.values()) state.launchedAt = undefined;
    this.review();
  }

  setPage(page: object, attentive: boolean): void {
    // A page has shown whatever was waiting when it arrived, even if it arrived behind another window.
    if (attentive || (!this.pages.has(page) && this.launchedAt !== undefined)) {
      this.launchedAt = undefined;
      this.seenUpTo = Math.max(this.seenUpTo, this.newest);
      this.timesShown++;
      this.notifier.review();
    }
    this.pages.set(page, attentive);
    this.untoldCloses.clear();
    this.pagesChanged();
  }

  removePage(page: object, { mayReturn }: { mayReturn: boolean }): void {
    if (!this.pages.delete(page)) return;
    // A page that leaves by agreement was not closed by the person, and will not be back.
    this.leftAt = mayReturn ? this.clock.now() : -Infinity;
    this.holdUntil = this.leftAt + RELOAD_GRACE;
    this.pagesChanged();
  }

  idlePages(): object[] {
    return [...this.pages].filter(([, attentive]) => !attentive).map(([page]) => page);
  }

  watch(watch: Watch): () => void {
    const sinceClose = this.clock.now() - this.leftAt;
    const stillClosed = sinceClose < UNTOLD_CLOSE_STALE || this.waitsForPhone(watch);
    const untold = this.untoldCloses.delete(watch.askedAt) && stillClosed;
    const justClosed = watch.retry || untold || sinceClose < CLOSED_AFTER;
    const held = this.takeOverHeld(watch);
    const state: WatchState = held ?? {
      wantedSince: this.clock.now(),
      hadPage: Boolean(watch.end) && justClosed && this.hasSeen(watch.askedAt),
    };
    this.watches.set(watch, state);
    this.review([watch]);
    return () => {
      if (!this.watches.delete(watch)) return;
      // The call has ended, but its request has still to be shown.
      if (state.isHeld && watch.isWanted()) this.watches.set({ ...watch, end: undefined }, state);
      else if (state.hadPage && this.pages.size === 0) this.untoldCloses.add(watch.askedAt);
    };
  }

  /** With no asker, it is the linked desktop that has failed. */
  launchFailed(asker?: object): void {
    this.launchedAt = undefined;
    for (const [watch, state] of this.watches) {
      if (state.launchedAt === undefined || !watch.opensWindows) continue;
      // Another asker may have a desktop where this one has none, so it gets its own try.
      if (asker && watch.asker !== asker) state.launchedAt = undefined;
      else if (!watch.gaveUp && !this.reachesPhone(watch)) watch.end?.("not_seen");
    }
    this.review();
  }

  /** A request that was held back when its last call ended goes on from there. */
  private takeOverHeld({ askedAt }: Watch): WatchState | undefined {
    for (const [other, state] of this.watches) {
      if (!state.isHeld || other.end || other.askedAt !== askedAt) continue;
      this.watches.delete(other);
      return state;
    }
    return undefined;
  }

  private hasSeen(askedAt: number): boolean {
    return askedAt <= this.seenUpTo;
  }

  /** A prompt that blocks its terminal goes back there when the window closes, even if a phone could answer. */
  private waitsForPhone({ askedAt, origin }: Watch): boolean {
    return origin !== "prompt_blocking_terminal" && (this.phones.haveShown(askedAt) || this.phones.areNotified());
  }

  private reachesPhone(watch: Watch): boolean {
    return this.phones.haveShown(watch.askedAt) || this.waitsForPhone(watch);
  }

  private isAttended(): boolean {
    return [...this.pages.values()].includes(true);
  }

  private pagesChanged(): void {
    if (this.isAttended()) this.seenUpTo = Math.max(this.seenUpTo, this.newest);
    this.needs.rememberPages({ pageOpen: this.pages.size > 0, seenUpTo: this.seenUpTo });
    this.review();
  }

  review(watches = [...this.watches.keys()]): void {
    let next = this.nextReview;
    for (const watch of watches) {
      const state = this.watches.get(watch);
      if (state) next = Math.min(next, this.advance(watch, state) ?? Infinity);
    }
    if (next >= this.nextReview) return;
    this.cancelReview();
    this.nextReview = next;
    this.cancelReview = this.clock.at(next, () => {
      this.nextReview = Infinity;
      this.review();
    });
  }

  /** Does what is due for one watch, and returns when to look at it again. */
  private advance(watch: Watch, state: WatchState): number | undefined {
    const now = this.clock.now();
    if (!watch.end && !watch.isWanted()) {
      this.watches.delete(watch);
      return undefined;
    }
    state.isHeld = false;
    if (this.pages.size > 0 && this.hasSeen(watch.askedAt)) {
      state.hadPage = true;
      state.launchedAt = undefined;
      if (!watch.end) this.watches.delete(watch);
      return undefined;
    }
    // Closing the window during a pause puts its requests off, and does not turn them away.
    if (this.isPaused && watch.origin !== "person") state.hadPage = false;
    if (state.hadPage) {
      const closedAt = Math.max(this.leftAt, this.startedAt) + CLOSED_AFTER;
      if (now < closedAt) return closedAt;
      // The phone can be revoked, or its notification fail, so this is looked at again.
      if (this.waitsForPhone(watch)) return now + CLOSED_AFTER;
      this.watches.delete(watch);
      watch.end?.("window_closed");
      return undefined;
    }
    if (watch.gaveUp && !this.hasSeen(watch.askedAt)) return undefined;
    if (state.launchedAt === undefined) {
      if (now < this.holdUntil) return this.holdUntil;
      const heldUntil = this.holdBack(watch, state);
      if (heldUntil !== undefined) return heldUntil;
      state.launchedAt = this.launch(watch, now);
    }
    if (!watch.end) this.watches.delete(watch);
    if (!watch.end || !watch.opensWindows || watch.gaveUp) return undefined;
    if (now < state.launchedAt + UNSEEN_AFTER) return state.launchedAt + UNSEEN_AFTER;
    if (this.reachesPhone(watch)) return now + UNSEEN_AFTER;
    watch.end("not_seen");
    return undefined;
  }

  /** Returns when to ask again whether the window may open, or `undefined` if it may open now. */
  private holdBack(watch: Watch, state: WatchState): number | undefined {
    const { origin, askedAt } = watch;
    const [linked] = this.links;
    const desktop = linked ?? watch.desktop;
    if (!desktop) return undefined;
    let opening = this.gate.decide(desktop, origin, state.wantedSince);
    if (linked && opening.action === "open") opening = linked.decide(watch.describe().id, origin);
    if (opening.action === "open") return undefined;
    if (opening.action === "give_back") {
      this.watches.delete(watch);
      watch.end?.("not_seen");
      return Infinity;
    }
    state.isHeld = true;
    if (opening.action === "read_idle_time") return Infinity;
    if (opening.notify) {
      const timesShown = this.timesShown;
      const isCurrent = () => watch.isWanted() && this.timesShown === timesShown;
      this.notifier.add({ ...watch.describe(), key: String(askedAt), desktop, isCurrent });
    }
    return opening.until;
  }

  /** Requests that arrive while a window is opening share it. */
  private launch(watch: Watch, now: number): number {
    const opening = this.launchedAt !== undefined && now < this.launchedAt + UNSEEN_AFTER;
    const [linked] = this.links;
    if (linked && !opening) linked.open(watch.describe().id);
    if (!linked && (!opening || !watch.opensWindows)) watch.launch();
    if (!opening && (linked || watch.opensWindows)) this.launchedAt = now;
    return this.launchedAt ?? now;
  }
}
