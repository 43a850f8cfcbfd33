export interface Clock {
  now(): number;
  /** Runs `action` at `time`, and returns the way to call it off. */
  at(time: number, action: () => void): () => void;
}

/** Timers stand still while a machine sleeps, so long ones are cut up and checked against the wall clock. */
const LONGEST_TIMER = 15_000;

export const wallClock: Clock = {
  now: () => Date.now(),
  at(time, action) {
    let timer: ReturnType<typeof setTimeout>;
    const arm = () => {
      const delay = Math.min(Math.max(time - Date.now(), 0), LONGEST_TIMER);
      timer = setTimeout(() => (Date.now() >= time ? action() : arm()), delay);
    };
    arm();
    return () => clearTimeout(timer);
  },
};

/** One timer for many deadlines. It rings at the earliest, and its action sets it again for those that are left. */
export class Alarm {
  private ringsAt = Infinity;
  private cancel = () => {};

  constructor(
    private readonly clock: Clock,
    private readonly action: () => void,
  ) {}

  ringBy(time: number): void {
    if (time >= this.ringsAt) return;
    this.cancel();
    this.ringsAt = time;
    this.cancel = this.clock.at(time, () => {
      this.ringsAt = Infinity;
      this.action();
    });
  }
}
