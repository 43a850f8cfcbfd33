import type { Opening, Origin } from "../desktop/opening-rule.ts";
import { readPause, savePause } from "../home/pause.ts";
import type { ToDesktop, ToFarHub } from "../protocol/link.ts";
import type { Notice } from "../protocol/window-settings.ts";
import type { LinkedDesktop } from "../requests/window-gate.ts";
import type { Hub } from "./hub.ts";

type Verdict = Extract<ToFarHub, { type: "verdict" }>["verdict"];

/** The desktop on which `popask connect` runs. That end applies the person's rules, and this hub only asks. */
export class DesktopLink implements LinkedDesktop {
  readonly mode = "now";
  readonly permissionDelay = 0;
  private readonly verdicts = new Map<string, Verdict | "awaited">();

  constructor(
    private readonly hub: Hub,
    private readonly send: (message: ToDesktop) => void,
  ) {}

  start(): void {
    const { windows, views, agents, waits } = this.hub.services;
    this.send({ type: "linked" });
    windows.link(this);
    // These requests were asked while no window could open, and their agents may have been told so already.
    for (const record of views.asked()) {
      const asker = agents.connectionOf(record.progress.owner.id);
      if (asker && !windows.wasShownAnywhere(record.request.createdAt)) waits.showUnawaited(record, asker);
    }
  }

  end(): void {
    const { windows } = this.hub.services;
    windows.unlink(this);
    windows.pauseUntil(readPause(this.hub.options.home));
  }

  receive(message: ToFarHub): void {
    const { windows, windowPolicy } = this.hub.services;
    const { home } = this.hub.options;
    if (message.type === "open_failed") windows.launchFailed();
    else if (message.type === "pause") windows.pauseUntil(Math.max(readPause(home), Date.now() + message.lasts));
    else if (message.type === "resume") {
      // The page's Later has paused this machine as well as the desktop.
      savePause(home, Date.now());
      windows.pauseUntil(Date.now());
    } else {
      this.verdicts.set(message.id, message.verdict);
      windowPolicy.review();
      // Any other verdict holds only for this moment, so a later need for a window asks again.
      if (message.verdict !== "notify") this.verdicts.delete(message.id);
    }
  }

  decide(id: string, origin: Origin): Opening {
    const verdict = this.verdicts.get(id);
    if (verdict === "open" || verdict === "give_back") return { action: verdict };
    if (verdict === undefined) {
      this.verdicts.set(id, "awaited");
      this.send({ type: "may_open", id, origin: origin === "person" ? "agent" : origin });
    }
    return { action: "hold", until: Infinity, notify: verdict === "notify" };
  }

  open(id: string): void {
    this.send({ type: "open", id });
  }

  async idleTime(): Promise<"unknown"> {
    return "unknown";
  }

  async notify(notice: Notice, id?: string): Promise<() => void> {
    this.send({ type: "notify", id, title: notice.title.slice(0, 1000), body: notice.body.slice(0, 10_000) });
    return () => this.send({ type: "take_down" });
  }
}
