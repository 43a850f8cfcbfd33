import { decideOpening, type Opening, type Origin } from "../desktop/opening-rule.ts";
import type { Notice, WindowSettings } from "../protocol/window-settings.ts";
import type { Clock } from "./clock.ts";

/** The person may have started typing since an older reading of their idle time. */
const READING_LASTS = 50;

/** The desktop on which an asker would open a window. */
export interface Desktop extends WindowSettings {
  idleTime(): Promise<number | "unknown">;
  /** A click opens the card with this id. Resolves with the way to take the notification down, and never rejects. */
  notify(notice: Notice, id?: string): Promise<(() => void) | undefined>;
}

/** Another machine's desktop, which `popask connect` has joined to this hub. It decides and opens for itself. */
export interface LinkedDesktop extends Desktop {
  decide(id: string, origin: Origin): Opening;
  open(id: string): void;
}

interface Reading {
  at: number;
  idleFor: number | "unknown";
}

/** Gathers what the rule for opening a window needs to know: the pause, and how long the person has been idle. */
export class WindowGate {
  private readonly readings = new WeakMap<Desktop, Reading | "under way">();

  constructor(
    private readonly clock: Clock,
    public pausedUntil: number,
    /** Called when a reading has come, so that the window is asked about again. */
    private readonly ready: () => void,
  ) {}

  get isPaused(): boolean {
    return this.clock.now() < this.pausedUntil;
  }

  decide(desktop: Desktop, origin: Origin, wantedSince: number): Opening {
    const { mode, permissionDelay } = desktop;
    const now = this.clock.now();
    const reading = this.readings.get(desktop);
    const idleFor = typeof reading === "object" && now - reading.at <= READING_LASTS ? reading.idleFor : undefined;
    const { pausedUntil } = this;
    const opening = decideOpening({ mode, permissionDelay, origin, now, wantedSince, pausedUntil, idleFor });
    if (opening.action === "read_idle_time" && reading !== "under way") this.read(desktop);
    return opening;
  }

  private async read(desktop: Desktop): Promise<void> {
    this.readings.set(desktop, "under way");
    const idleFor = await desktop.idleTime().catch(() => "unknown" as const);
    this.readings.set(desktop, { at: this.clock.now(), idleFor });
    this.ready();
  }
}
