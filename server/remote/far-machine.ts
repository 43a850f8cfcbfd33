import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { randomInt } from "node:crypto";
import { watch } from "node:fs";
import { callRunningHub } from "../asker/call-hub.ts";
import { describeDesktop } from "../desktop/description.ts";
import { openWindow } from "../desktop/window.ts";
import { makeFolder, prepareHome } from "../home/disk.ts";
import { PORTS } from "../home/endpoint.ts";
import { isAlive } from "../home/hub-pid.ts";
import { readMachine, saveMachine, wantedWindows } from "../home/machines.ts";
import { distFile } from "../home/package.ts";
import { pauseForLater, readPause } from "../home/pause.ts";
import type { Settings } from "../home/settings.ts";
import { loadAssets } from "../hub/assets.ts";
import { realDesktop } from "../hub/desktop.ts";
import { InputError, messageOf } from "../protocol/errors.ts";
import type { Status, ToDesktop } from "../protocol/link.ts";
import { wallClock } from "../requests/clock.ts";
import { FarWindows } from "./far-windows.ts";
import { Link } from "./link.ts";
import { PagePort } from "./page-port.ts";

const complain = (error: unknown) => console.error(`popask: ${messageOf(error)}`);

/** A far machine as this desktop has it: a page at one address, and windows. It outlasts each link to the machine. */
export class FarMachine {
  readonly assets = loadAssets(distFile("web"));
  private readonly page: PagePort;
  private readonly windows: FarWindows;
  private link?: Link;
  private hasHadPage = false;

  constructor(
    private readonly name: string,
    private readonly settings: Settings,
  ) {
    // With windows turned off there is no rule to wait for, and the link is printed at once.
    const description = describeDesktop(settings) ?? { mode: "now", permissionDelay: 0, env: {} };
    this.windows = new FarWindows({
      name,
      clock: wallClock,
      desktop: realDesktop(description, (id) => this.openWindow(id && `request=${id}`), complain),
      send: (message) => this.link?.send(message),
      open: (id) => this.openWindow(`request=${id}`),
    });
    this.page = new PagePort({
      name,
      assets: this.assets,
      link: () => (this.link?.isUp ? this.link : undefined),
      pageCalled: (method) => {
        this.hasHadPage = true;
        if (method === "active" || method === "answer") this.windows.notePerson();
        if (method === "later") this.putOff().catch(complain);
      },
    });
  }

  async start(): Promise<void> {
    const { home } = this.settings;
    await this.listen();
    const wanted = wantedWindows(home);
    prepareHome(home);
    makeFolder(wanted.folder);
    wanted.delete(this.name);
    watch(wanted.folder, () => {
      if (!wanted.values().includes(this.name)) return;
      wanted.delete(this.name);
      this.windows.notePerson();
      this.openWindow("stay");
    }).on("error", complain);
    const followPause = () => this.windows.pauseUntil(readPause(home));
    watch(home, (_event, file) => file === "paused-until" && followPause()).on("error", complain);
    followPause();
  }

  /** Serves the machine through a far end that is ready, until the link ends. Calls `linked` once its hub has the link. */
  async serve(child: ChildProcessWithoutNullStreams, linked: () => void): Promise<void> {
    let isLinked = false;
    this.link = new Link(child, (message) => {
      this.receive(message);
      if (isLinked || message.type !== "linked") return;
      isLinked = true;
      linked();
    });
    await this.link.ended;
    this.link = undefined;
    this.windows.takeDown();
    this.save();
  }

  private receive(message: ToDesktop): void {
    if (message.type === "status") this.save(message.status);
    else if (message.type === "linked") this.windows.restart({ hadPage: this.hasHadPage });
    else this.windows.receive(message);
  }

  private async listen(): Promise<void> {
    const earlier = readMachine(this.settings.home, this.name);
    try {
      await this.page.listen(earlier?.port ?? randomInt(...PORTS));
    } catch {
      if (earlier && isAlive(earlier.pid)) {
        throw new InputError(
          `${this.name} is connected already, by process ${earlier.pid}. For another machine, give --name.`,
        );
      }
      await this.page.listen(randomInt(...PORTS));
    }
    this.save();
  }

  private save(status?: Status): void {
    saveMachine(this.settings.home, { name: this.name, port: this.page.port, pid: process.pid, status });
  }

  /** Later means the whole desktop, on whichever machine's page it is pressed. */
  private async putOff(): Promise<void> {
    pauseForLater(this.settings.home);
    await callRunningHub(this.settings, "pauseChanged", {});
  }

  private async openWindow(query?: string): Promise<boolean> {
    const ticket = await this.link?.ticket().catch(complain);
    if (!ticket) return false;
    const url = `${this.page.origin}/?ticket=${ticket}${query ? `&${query}` : ""}`;
    const opened = await openWindow(url, this.settings);
    if (!opened) console.log(`No window opened for ${this.name}. Open this link within five minutes: ${url}`);
    return opened;
  }
}
