import { SECOND } from "../protocol/limits.ts";
import type { RequestRecord } from "../protocol/records.ts";
import type { Needs } from "./services.ts";
import { type LinkedDesktop, WindowGate } from "./window-gate.ts";

/** Long enough for a reloading page, or one whose hub was restarted, to come back. */
const RELOAD_GRACE = 1 * SECOND;
const RESTART_GRACE = 2 * SECOND;

/** What the next hub needs to know about the pages. */
export interface PageMemory {
  pageOpen: boolean;
  /** Requests made up to this time have been shown. */
  seenUpTo: number;
}

/** Paired phones. Their pages are not counted among the windows, so none ever stands in for one. */
export interface PhoneReach {
  /** Whether a phone has had the request that was made at this time on its screen. */
  haveShown(askedAt: number): boolean;
  /** Whether a notification has gone to a phone that can answer, or will. */
  areNotified(): boolean;
}

/** The person's windows: which are open or on their way, and which requests they have shown. */
export class Windows {
  /** When the person last did something on any page. */
  lastSignOfPerson = 0;
  /** Goes up each time that a page comes before the person. */
  timesShown = 0;
  /** When a page last went, unless it did so by agreement. */
  leftAt = -Infinity;
  /** Until then a page may come back, so no window is opened. */
  holdUntil: number;
  /** Set while a window is on its way. */
  launchedAt?: number;
  readonly gate: WindowGate;
  /** Each page, and whether a person would notice a change in it. */
  private readonly pages = new Map<object, boolean>();
  private links: LinkedDesktop[] = [];
  private seenUpTo: number;
  /** Later requests count as shown only because a page had the person's attention when it last reported. */
  private confirmedUpTo: number;
  private newest = 0;

  constructor(private readonly needs: Needs<"windowPolicy" | "desktopNotifier" | "clock" | "environment">) {
    const { clock, pageMemory, pausedUntil } = needs.environment;
    this.gate = new WindowGate(clock, pausedUntil, () => needs.windowPolicy.review());
    this.seenUpTo = Math.min(pageMemory.seenUpTo, clock.now());
    this.confirmedUpTo = this.seenUpTo;
    this.holdUntil = pageMemory.pageOpen ? clock.now() + RESTART_GRACE : 0;
  }

  get hasPage(): boolean {
    return this.pages.size > 0;
  }

  /** Of the other machines' desktops, the one that was linked last gets every window and notification. */
  get linked(): LinkedDesktop | undefined {
    return this.links.at(-1);
  }

  link(desktop: LinkedDesktop): void {
    this.links.push(desktop);
    this.cancelLaunch();
  }

  unlink(desktop: LinkedDesktop): void {
    this.links = this.links.filter((other) => other !== desktop);
    this.cancelLaunch();
  }

  pauseUntil(time: number): void {
    this.gate.pausedUntil = time;
    this.needs.windowPolicy.review();
  }

  /** Later than that of any request so far, even within a millisecond, so that a new one never counts as seen. */
  nextCreationTime(): number {
    return Math.max(this.needs.clock.now(), this.newest + 1, this.seenUpTo + 1);
  }

  haveShown(askedAt: number): boolean {
    return askedAt <= this.seenUpTo;
  }

  isConfirmed(askedAt: number): boolean {
    return askedAt <= this.confirmedUpTo;
  }

  wasShownAnywhere(askedAt: number): boolean {
    return this.haveShown(askedAt) || this.needs.environment.phones?.haveShown(askedAt) === true;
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
    this.lastSignOfPerson = this.needs.clock.now();
  }

  /** A window is on its way, so no other is needed. */
  noteLaunch(): void {
    this.launchedAt = this.needs.clock.now();
  }

  /** The window that was said to be on its way was not opened after all. */
  cancelLaunch(): void {
    this.launchedAt = undefined;
    this.needs.windowPolicy.launchAgain();
  }

  /** With no asker, it is the linked desktop that has failed. */
  launchFailed(asker?: object): void {
    this.launchedAt = undefined;
    this.needs.windowPolicy.giveUpLaunch(asker);
  }

  setPage(page: object, attentive: boolean): void {
    // A page has shown whatever was waiting when it arrived, even if it arrived behind another window.
    if (attentive || (!this.pages.has(page) && this.launchedAt !== undefined)) {
      this.launchedAt = undefined;
      this.seenUpTo = Math.max(this.seenUpTo, this.newest);
      this.confirmedUpTo = this.seenUpTo;
      this.timesShown++;
      this.needs.desktopNotifier.review();
    }
    this.pages.set(page, attentive);
    this.needs.windowPolicy.untoldCloses.clear();
    this.pagesChanged();
  }

  /** A page has had a request for a moment. If the person has left it by now, they did not see the request. */
  confirmShown(page: object, askedAt: number): void {
    if (!this.pages.has(page) || !this.haveShown(askedAt) || this.isConfirmed(askedAt)) return;
    if (this.isAttended()) {
      this.confirmedUpTo = askedAt;
      this.needs.windowPolicy.review();
    } else {
      this.seenUpTo = this.confirmedUpTo;
      this.pagesChanged();
    }
  }

  removePage(page: object, { mayReturn }: { mayReturn: boolean }): void {
    if (!this.pages.delete(page)) return;
    // A page that leaves by agreement was not closed by the person, and will not be back.
    this.leftAt = mayReturn ? this.needs.clock.now() : -Infinity;
    this.holdUntil = this.leftAt + RELOAD_GRACE;
    this.pagesChanged();
  }

  isOutOfSight(page: object): boolean {
    return this.pages.get(page) === false;
  }

  private isAttended(): boolean {
    return [...this.pages.values()].includes(true);
  }

  private pagesChanged(): void {
    if (this.isAttended()) this.seenUpTo = Math.max(this.seenUpTo, this.newest);
    this.needs.environment.rememberPages({ pageOpen: this.hasPage, seenUpTo: this.seenUpTo });
    this.needs.windowPolicy.review();
  }
}
