import { join } from "node:path";
import { readOwnJson, removePath, replaceFile } from "./disk.ts";
import { isAlive } from "./hub-pid.ts";
import { newsMarker } from "./paths.ts";

/** The questions that agents are waiting on. */
export interface Waiting {
  pending: number;
  /** By agent, when its oldest was asked. */
  since: Record<string, number>;
}

const waitingFile = (home: string) => join(home, "waiting.json");

/** The files from which a hook and `popask status` learn what the hub knows, with no call to it. */
export class HubNews {
  private hasNews?: boolean;
  private waiting?: string;

  constructor(private readonly home: string) {}

  publish(hasNews: boolean, waiting: Waiting): void {
    if (hasNews !== this.hasNews) {
      if (hasNews) replaceFile(newsMarker(this.home), "");
      else removePath(newsMarker(this.home));
      this.hasNews = hasNews;
    }
    const text = JSON.stringify({ ...waiting, pid: process.pid });
    if (text !== this.waiting) replaceFile(waitingFile(this.home), text);
    this.waiting = text;
  }

  withdraw(): void {
    for (const path of [newsMarker(this.home), waitingFile(this.home)]) removePath(path);
  }
}

/** With no hub running, no agent is waiting. A damaged file says the same. */
export function readWaiting(home: string): Waiting {
  const { pid, pending, since } = readOwnJson(waitingFile(home)) ?? {};
  return isAlive(pid) && Number.isInteger(pending) && since ? { pending, since } : { pending: 0, since: {} };
}
