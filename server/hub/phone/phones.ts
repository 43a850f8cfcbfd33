import type { Server } from "node:http";
import { newPairingTicket, sameText, sign } from "../../home/credentials.ts";
import { newId } from "../../home/disk.ts";
import { type PhoneSettings, phoneEnvironment } from "../../home/phone-settings.ts";
import { readSettings } from "../../home/settings.ts";
import type { Device, PhoneCheck } from "../../protocol/devices.ts";
import { InputError } from "../../protocol/errors.ts";
import { SECOND } from "../../protocol/limits.ts";
import type { Clock } from "../../requests/clock.ts";
import { Notifier, type Receiver } from "../../requests/notifier.ts";
import type { Services } from "../../requests/services.ts";
import type { Devices } from "../devices.ts";
import type { Log } from "../log.ts";
import { notificationOf, postNotification } from "./notification.ts";
import { PublicPort } from "./public-port.ts";

const TRY_PORT_AGAIN_AFTER = 5 * SECOND;
const TEST_NOTIFICATION = { title: "popask doctor", body: "Notifications from popask reach you here." };

interface Needs {
  home: string;
  secret: string;
  clock: Clock;
  devices: Devices;
  services: Services;
  log: Log;
}

/** All that the hub does for devices that come through the person's proxy. With nothing set up, that is nothing. */
export class Phones {
  readonly hubId = newId();
  readonly notifier: Notifier;
  private readonly passKey = newId("", 32);
  private readonly environment = phoneEnvironment();
  private readonly pagesInView = new Set<object>();
  /** When a phone last had the page on its screen. */
  private lastInViewAt = -Infinity;
  private settings: PhoneSettings = {};
  private buildServer?: (port: PublicPort) => Server;
  private port?: PublicPort;
  private changingPort: Promise<string | undefined> = Promise.resolve(undefined);
  private cancelRetry = () => {};

  constructor(private readonly needs: Needs) {
    this.notifier = new Notifier({ ...needs.services, clock: needs.clock, receiver: () => this.receiver() });
  }

  start(buildServer: (port: PublicPort) => Server): void {
    this.buildServer = buildServer;
    this.configure();
  }

  /** Reads the settings again, with those in an asker's environment. Resolves with why the port cannot listen. */
  configure(environment: Record<string, string> = {}): Promise<string | undefined> {
    Object.assign(this.environment, phoneEnvironment(environment));
    try {
      this.settings = readSettings({ ...this.environment, POPASK_HOME: this.needs.home });
    } catch {
      // Every command says which setting is wrong. The message may quote a secret topic, so it is not logged.
      this.needs.log("a setting is wrong, so the hub keeps those it had");
    }
    this.notifier.review();
    this.changingPort = this.changingPort.then(() => this.movePort());
    return this.changingPort;
  }

  get isSetUp(): boolean {
    return this.settings.publicUrl !== undefined && this.settings.publicPort !== undefined;
  }

  /** Returns a link that pairs one browser. */
  async pair(name?: string, environment?: Record<string, string>): Promise<string> {
    const fault = await this.configure(environment);
    if (fault) throw new Error(`${fault} Free it, or set another port here and in the proxy.`);
    if (!this.port) throw new InputError("No proxy is set up. Run popask pair to see how.");
    const ticket = newPairingTicket(this.needs.secret);
    this.needs.devices.expectPairing(ticket.id, name);
    // A fragment is not sent to the proxy, so the key stays out of its log.
    return `${this.port.origin}/#ticket=${ticket.credential}`;
  }

  async check(environment: Record<string, string>): Promise<PhoneCheck> {
    const portFault = await this.configure(environment);
    const { notifyUrl } = this.settings;
    const failure = notifyUrl === undefined ? undefined : await postNotification(notifyUrl, TEST_NOTIFICATION);
    const pairedDevices = this.needs.devices.paired().length;
    return { hubId: this.hubId, portFault, notifyFault: failure?.cause, pairedDevices };
  }

  /** Good until the device is revoked or this hub ends. */
  passFor({ id }: Device): string {
    return sign(this.passKey, id);
  }

  acceptsPass(pass: string): boolean {
    return pass !== "" && this.needs.devices.paired().some((device) => sameText(pass, this.passFor(device)));
  }

  setInView(page: object, inView: boolean): void {
    if (this.pagesInView.delete(page) || inView) this.lastInViewAt = this.needs.clock.now();
    if (inView) this.pagesInView.add(page);
  }

  /** Whether a paired phone has had a request of this age on its screen. */
  haveShown(askedAt: number): boolean {
    return (this.pagesInView.size > 0 || this.lastInViewAt >= askedAt) && this.canAnswer();
  }

  areNotified(): boolean {
    return this.notifier.isWorking && this.canAnswer();
  }

  /** A phone cannot start the hub, so it must be there already. */
  mayCome(): boolean {
    if (!this.port?.isListening) return false;
    const { devices, services } = this.needs;
    return devices.expectsPairing() || (this.canAnswer() && services.requests.active().some(({ outcome }) => !outcome));
  }

  private canAnswer(): boolean {
    return this.port?.isListening === true && this.needs.devices.paired().length > 0;
  }

  private receiver(): Receiver | undefined {
    const { notifyUrl, notifyAfter, publicUrl } = this.settings;
    if (notifyUrl === undefined) return undefined;
    return {
      delay: notifyAfter === undefined ? undefined : notifyAfter * SECOND,
      send: async (records) => {
        const failure = await postNotification(notifyUrl, notificationOf(records, publicUrl));
        if (failure) this.needs.log(`a notification failed: ${failure.cause}`);
        return failure;
      },
    };
  }

  private async movePort(): Promise<string | undefined> {
    const { publicUrl, publicPort } = this.settings;
    const { port, buildServer } = this;
    this.cancelRetry();
    if (port?.isListening && port.origin === publicUrl && port.port === publicPort) return undefined;
    await port?.close();
    this.port = publicUrl && publicPort && buildServer ? new PublicPort(publicUrl, publicPort, buildServer) : undefined;
    const fault = await this.port?.fault;
    if (fault && fault !== (await port?.fault)) this.needs.log(fault);
    // The port may be held by a hub that is just leaving.
    const { clock } = this.needs;
    if (fault) this.cancelRetry = clock.at(clock.now() + TRY_PORT_AGAIN_AFTER, () => this.configure());
    return fault;
  }
}
