import { setTimeout as delay } from "node:timers/promises";
import { describeDesktop } from "../desktop/description.ts";
import { mayOpenAtOnce } from "../desktop/open-at-once.ts";
import type { Origin } from "../desktop/opening-rule.ts";
import { linkAdvice, openWindow } from "../desktop/window.ts";
import { newPageUrl } from "../home/credentials.ts";
import { type Endpoint, readEndpoint } from "../home/endpoint.ts";
import { phoneEnvironment } from "../home/phone-settings.ts";
import type { Settings } from "../home/settings.ts";
import { type AskerMethod, type AskerParams, PROTOCOL, type Receipt } from "../protocol/asker-calls.ts";
import { ConnectionLostError, messageOf } from "../protocol/errors.ts";
import { SECOND } from "../protocol/limits.ts";
import type { Agent } from "../protocol/records.ts";
import type { Objections, Validation } from "../protocol/validation.ts";
import { Connection } from "./connection.ts";
import type { Reached } from "./dial.ts";
import { type EarlyWindow, findHub, keepOrReplace, runningHub } from "./find-hub.ts";
import { findHostPid } from "./host-pid.ts";

/** How long an older asker leaves the port to the newer one that has replaced the hub. */
const BACK_OFF = 5 * SECOND;
const LOOK_EVERY = 1 * SECOND;

/** A request that is about to need a window. */
export interface WindowWish {
  id: string;
  origin: Origin;
}

interface ScriptOptions {
  /** The connection by itself does not keep the process running. */
  unref?: boolean;
  validate?(validation: Validation): Promise<Objections> | undefined;
}

/** One process's tie to the hub: made by its first request, and kept until it closes. */
export class HubClient {
  private connecting?: Promise<Connection>;
  private connection?: Connection;
  private readonly agents = new Map<string, Agent>();
  /** Deliveries that no hub has confirmed yet. A new hub hears of them before anything else. */
  private readonly receipts = new Set<Receipt>();
  private readonly doubts = new Set<Receipt>();
  private backOffUntil = 0;
  private lookTimer?: NodeJS.Timeout;
  private closed = false;

  constructor(
    readonly settings: Settings,
    private readonly say: (line: string) => void,
    private readonly script: ScriptOptions = {},
  ) {}

  get opensWindows(): boolean {
    return describeDesktop(this.settings) !== undefined;
  }

  /** With `windowFor`, a window can open while a new hub is still loading. */
  connect(agent: Agent, windowFor?: WindowWish): Promise<Connection> {
    this.agents.set(agent.id, agent);
    const early = windowFor && this.opensWindows ? this.showEarly.bind(this, windowFor) : undefined;
    return this.join(() => this.reach(early));
  }

  /** A link that the person can open by themselves. */
  url(id?: string): string | undefined {
    const endpoint = this.connection?.reached.endpoint ?? readEndpoint(this.settings.home);
    return endpoint && newPageUrl(endpoint, "l", id);
  }

  /** Tells the hub whether what a reply carried went to a live call. */
  async confirm(receipt: Receipt, delivered: boolean): Promise<void> {
    if (receipt.length === 0) return;
    if (delivered) this.receipts.add(receipt);
    if (await this.tell("receipt", { receipt, delivered })) this.receipts.delete(receipt);
  }

  /** Tells the hub that what was confirmed may not have arrived after all. */
  async doubt(receipt: Receipt): Promise<void> {
    if (receipt.length === 0) return;
    this.doubts.add(receipt);
    if (await this.tell("doubt", { receipt })) this.doubts.delete(receipt);
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.lookTimer);
    this.connection?.close();
  }

  /** Returns whether a hub has heard it. */
  private async tell<M extends AskerMethod>(method: M, params: AskerParams<M>): Promise<boolean> {
    try {
      if (!this.connection) return false;
      await this.connection.call(method, params);
      return true;
    } catch (error) {
      if (!(error instanceof ConnectionLostError)) this.say(messageOf(error));
      return false;
    }
  }

  private join(reach: () => Promise<Reached>): Promise<Connection> {
    this.connecting ??= reach().then(
      (reached) => this.attach(reached),
      (error) => {
        this.connecting = undefined;
        throw error;
      },
    );
    return this.connecting;
  }

  private async reach(early?: EarlyWindow): Promise<Reached> {
    while (Date.now() < this.backOffUntil) {
      const reached = await runningHub(this.settings.home);
      if (reached) return reached;
      await delay(100);
    }
    return findHub(this.settings, early);
  }

  private attach(reached: Reached): Connection {
    const connection: Connection = new Connection(reached, {
      open: (id) => this.show(reached.endpoint, id),
      closed: () => this.lost(connection),
      validate: async (validation) => {
        const objections = await this.script.validate?.(validation);
        if (objections) await this.tell("validated", { submission: validation.submission, objections });
      },
    });
    if (this.script.unref) reached.unref();
    this.connection = connection;
    const [agents, receipts, doubts] = [[...this.agents.values()], [...this.receipts], [...this.doubts]];
    const parent = agents.some(({ role }) => role === "mcp") ? findHostPid({ quick: true }) : undefined;
    const surroundings = {
      hostPid: parent,
      environment: phoneEnvironment(),
      desktop: describeDesktop(this.settings),
    };
    this.tell("attach", { protocol: PROTOCOL, agents, receipts, doubts, ...surroundings }).then((heard) => {
      if (!heard) return;
      for (const receipt of receipts) this.receipts.delete(receipt);
      for (const receipt of doubts) this.doubts.delete(receipt);
    });
    if (this.closed) connection.close();
    return connection;
  }

  private lost({ stopReason }: Connection): void {
    this.connection = undefined;
    this.connecting = undefined;
    if (stopReason === "replaced") this.backOffUntil = Date.now() + BACK_OFF;
    // An open page needs a hub even while no call waits, so a killed one is restarted; a stopped one is left stopped.
    this.lookAgain(stopReason !== "stopped", Math.random() * 200);
  }

  private lookAgain(mayStart: boolean, after: number): void {
    clearTimeout(this.lookTimer);
    if (this.closed) return;
    const look = async () => {
      const homeInUse = readEndpoint(this.settings.home) !== undefined;
      const reached = this.connecting || (mayStart && homeInUse) ? undefined : await runningHub(this.settings.home);
      if (reached && this.connecting) reached.socket.terminate();
      else if (reached) await this.join(() => keepOrReplace(reached, this.settings));
      else if (mayStart && homeInUse) await this.join(() => this.reach());
      else await this.connecting;
    };
    this.lookTimer = setTimeout(async () => {
      await look().catch((error) => this.say(messageOf(error)));
      if (!this.connection) this.lookAgain(false, LOOK_EVERY);
    }, after).unref();
  }

  /** The idle time is read while the hub's process starts, since each takes about as long as the other. */
  private async showEarly({ id, origin }: WindowWish, endpoint: Endpoint, isWanted: Promise<boolean>): Promise<void> {
    const mayOpen = await mayOpenAtOnce(this.settings, origin);
    if (!(await isWanted)) return;
    // The new hub takes it that a window is on its way, so it must hear if none is.
    await (mayOpen ? this.show(endpoint, id) : this.reportLaunch("cancelled"));
  }

  private async reportLaunch(state: "cancelled" | "failed"): Promise<void> {
    // A hub that cannot be reached is reported by the call that needs it.
    const connection = await this.connecting?.catch(() => undefined);
    connection?.tell("launch", { state });
  }

  private async show(endpoint: Endpoint, id: string): Promise<void> {
    const opened = this.opensWindows && (await openWindow(newPageUrl(endpoint, "w", id), this.settings));
    if (opened) return;
    // A script prints its own link when it hears that no window opened.
    const printsItself = this.opensWindows && [...this.agents.values()].every(({ role }) => role !== "mcp");
    if (!printsItself) this.say(linkAdvice(newPageUrl(endpoint, "l", id)));
    if (this.opensWindows) await this.reportLaunch("failed");
  }
}
