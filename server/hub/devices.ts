import { join } from "node:path";
import * as z from "zod";
import { isPairingTicket, keyFor, newTokenId, ticketExpiry, tokenKind } from "../home/credentials.ts";
import { readOwnFile, replaceFile } from "../home/disk.ts";
import type { Device, ListedDevice } from "../protocol/devices.ts";
import { InputError } from "../protocol/errors.ts";
import { DAY, HOUR } from "../protocol/limits.ts";
import { parseFrame } from "./channel.ts";

const LAPSES_AFTER = 30 * DAY;
/** How stale a last use may be on disk. Every window would otherwise cost a write. */
const SAVE_USE_AFTER = 1 * HOUR;

const fileSchema = z.object({
  /** Stands for the secret that the tokens were made from. Under another secret they are all void. */
  secretId: z.string(),
  devices: z.array(z.object({ id: z.string(), name: z.string(), paired: z.boolean(), lastUsedAt: z.number() })),
  /** Pairing codes that are still to be used. */
  pairings: z.array(z.object({ ticket: z.string(), name: z.string().optional() })),
});

type DevicesFile = z.infer<typeof fileSchema>;

interface Needs {
  home: string;
  secret: string;
  now(): number;
  failed(error: unknown): void;
}

/** The browsers that hold a token, and their open connections. */
export class Devices {
  private readonly path: string;
  /** The device of each connection, by the function that cuts that connection off. */
  private readonly connections = new Map<() => void, Device>();
  private loaded?: DevicesFile;

  constructor(private readonly needs: Needs) {
    this.path = join(needs.home, "devices.json");
  }

  list(): ListedDevice[] {
    return this.current().map((device) => ({ ...device, connected: this.isConnected(device) }));
  }

  paired(): Device[] {
    return this.current().filter(({ paired }) => paired);
  }

  /** Whether the token with this id is still good. */
  accepts(id: string): boolean {
    return this.find(id) !== undefined;
  }

  expectPairing(ticket: string, name?: string): void {
    const taken = name === undefined ? undefined : this.named(name);
    if (taken) {
      const command = `popask devices revoke ${JSON.stringify(taken.name)}`;
      throw new InputError(`A device is called ${taken.name} already. Choose another name, or run: ${command}`);
    }
    this.file.pairings = [...this.openPairings(), { ticket, name }];
    this.save({ flush: true });
  }

  /** With no ticket given, whether any pairing code is still to be used. */
  expectsPairing(ticket?: string): boolean {
    return this.openPairings().some((pairing) => ticket === undefined || pairing.ticket === ticket);
  }

  /**
   * The device behind a credential that has passed the handshake. A ticket makes a new one, unless the browser has
   * shown that it holds the token `heldId`: every window opens with a ticket, and each is not another browser.
   */
  admit(id: string, browserName: string, heldId?: string): Device {
    const tokenId = tokenKind(id) ? id : (heldId ?? newTokenId(isPairingTicket(id) ? "paired" : "local"));
    const pairing = this.file.pairings.find(({ ticket }) => ticket === id);
    const known = this.find(tokenId);
    const device = known ?? { id: tokenId, name: "", paired: tokenKind(tokenId) === "paired", lastUsedAt: 0 };
    if (!known || pairing?.name) device.name = this.freeName(pairing?.name ?? browserName);
    if (!known) this.file.devices.push(device);
    this.file.pairings = this.file.pairings.filter((each) => each !== pairing);
    this.noteUse(device, { mustSave: !known || pairing !== undefined });
    return device;
  }

  /** Returns what to call when the connection ends. */
  connect(device: Device, cutOff: () => void): () => void {
    this.connections.set(cutOff, device);
    return () => {
      if (this.connections.delete(cutOff)) this.noteUse(device, { mustSave: true });
    };
  }

  revoke(name: string): Device[] {
    const device = this.named(name);
    if (!device) throw new InputError(`No device is called ${JSON.stringify(name)}. popask devices lists them.`);
    return this.removeForGood([device]);
  }

  revokeAll(): Device[] {
    this.file.pairings = [];
    return this.removeForGood(this.current());
  }

  /** The devices are cut off even if the disk then refuses, which the caller is told. */
  private removeForGood(devices: Device[]): Device[] {
    for (const device of devices) this.remove(device);
    this.save({ flush: true });
    return devices;
  }

  private remove(device: Device): void {
    this.file.devices = this.file.devices.filter((each) => each !== device);
    for (const [cutOff, connected] of this.connections) {
      if (connected !== device) continue;
      this.connections.delete(cutOff);
      cutOff();
    }
  }

  private current(): Device[] {
    const now = this.needs.now();
    for (const device of this.file.devices) {
      if (this.isConnected(device)) device.lastUsedAt = now;
      else if (now - device.lastUsedAt > LAPSES_AFTER) this.remove(device);
    }
    return this.file.devices;
  }

  private find(id: string): Device | undefined {
    return this.current().find((device) => device.id === id);
  }

  private named(name: string): Device | undefined {
    return this.current().find((device) => device.name.toLowerCase() === name.trim().toLowerCase());
  }

  private freeName(wanted: string): string {
    let name = wanted;
    for (let number = 2; this.named(name); number++) name = `${wanted} ${number}`;
    return name;
  }

  private isConnected(device: Device): boolean {
    return [...this.connections.values()].includes(device);
  }

  private openPairings(): DevicesFile["pairings"] {
    return this.file.pairings.filter(({ ticket }) => ticketExpiry(ticket) > this.needs.now());
  }

  private noteUse(device: Device, { mustSave }: { mustSave: boolean }): void {
    const stale = this.needs.now() - device.lastUsedAt > SAVE_USE_AFTER;
    device.lastUsedAt = this.needs.now();
    try {
      if (mustSave || stale) this.save({ flush: device.paired });
    } catch (error) {
      // The page must still open on a full disk, to say so.
      this.needs.failed(error);
    }
  }

  private save(options: { flush: boolean }): void {
    replaceFile(this.path, JSON.stringify(this.file), options);
  }

  private get file(): DevicesFile {
    this.loaded ??= this.read();
    return this.loaded;
  }

  private read(): DevicesFile {
    const secretId = keyFor(this.needs.secret, "devices").slice(0, 8);
    const bytes = readOwnFile(this.path);
    const data = bytes && fileSchema.safeParse(parseFrame(bytes)).data;
    // A list that is missing or damaged lets nobody in, since it may have held a revocation.
    return data?.secretId === secretId ? data : { secretId, devices: [], pairings: [] };
  }
}
