import { HOUR, MINUTE, SECOND } from "../protocol/limits.ts";
import { askedAt, type RequestRecord } from "../protocol/records.ts";
import { Alarm } from "./clock.ts";
import type { Needs } from "./services.ts";

/** Requests this close together are a burst, however short the delay is set. */
const SHORTEST_DELAY = 1 * SECOND;
const SHORTEST_GAP = 5 * SECOND;
const FIRST_PAUSE = 30 * SECOND;
const LONGEST_PAUSE = 1 * HOUR;
const DEFAULT_DELAY = 1 * MINUTE;

export interface SendFailure {
  cause: string;
  /** The receiver may have taken it all the same, so it is not sent again. */
  mayHaveArrived?: boolean;
  retryAfter?: number;
}

export interface Receiver {
  /** How long a request goes untouched first. */
  delay?: number;
  /** Never rejects. */
  send(records: RequestRecord[]): Promise<SendFailure | undefined>;
}

interface NotifierNeeds extends Needs<"requests" | "views" | "windows" | "clock"> {
  /** Absent while notifications are not set up. */
  receiver(): Receiver | undefined;
}

/** Decides when a person who is away is told of waiting requests. No call ever waits for it. */
export class Notifier {
  private sending = false;
  private sentAt = -Infinity;
  private failures = 0;
  private pausedUntil = 0;
  private readonly alarm: Alarm;

  constructor(private readonly needs: NotifierNeeds) {
    this.alarm = new Alarm(needs.clock, () => this.review());
  }

  /** Whether the person can be expected to hear of a request this way. */
  get isWorking(): boolean {
    return this.needs.receiver() !== undefined && this.pausedUntil <= this.needs.clock.now();
  }

  /** Call this whenever a request, or whether it is awaited, may have changed. */
  review(): void {
    const { clock, requests, views, windows } = this.needs;
    const receiver = this.needs.receiver();
    if (!receiver || this.sending) return;
    const waitsForPerson = (record: RequestRecord) =>
      record.request.turn ? record.progress.hasStood : views.stateOf(record) === "awaited";
    const untold = requests
      .active()
      .filter((record) => !record.outcome && !record.progress.notified && waitsForPerson(record));
    if (untold.length === 0) return;

    const delay = Math.max(receiver.delay ?? DEFAULT_DELAY, SHORTEST_DELAY);
    const quietSince = Math.max(Math.min(...untold.map(askedAt)), windows.lastSignOfPerson);
    const due = Math.max(quietSince + delay, this.sentAt + Math.max(delay, SHORTEST_GAP), this.pausedUntil);
    // Younger requests ride along with the one that is due, which folds a burst into one.
    if (due <= clock.now()) this.send(receiver, untold);
    else this.alarm.ringBy(due);
  }

  private async send(receiver: Receiver, records: RequestRecord[]): Promise<void> {
    const { clock, requests } = this.needs;
    const mark = (notified: true | undefined) => {
      for (const record of records) if (!record.outcome) requests.updateEvenIfUnsaved(record, { notified });
    };
    this.sending = true;
    // Marked first, so that a hub which dies meanwhile does not have the next one send it again.
    mark(true);
    const failure = await receiver.send(records);
    if (failure) {
      const pause = Math.max(FIRST_PAUSE * 2 ** this.failures++, failure.retryAfter ?? 0);
      this.pausedUntil = clock.now() + Math.min(pause, LONGEST_PAUSE);
      if (!failure.mayHaveArrived) mark(undefined);
    } else {
      this.failures = 0;
      this.sentAt = clock.now();
    }
    this.sending = false;
    this.review();
  }
}
