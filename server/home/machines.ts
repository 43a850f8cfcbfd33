import { join } from "node:path";
import type { Status } from "../protocol/link.ts";
import { namesIn, readOwnJson, saveInHome } from "./disk.ts";
import { isAlive } from "./hub-pid.ts";
import { Markers } from "./markers.ts";

/** What this desktop keeps about a machine that `popask connect` has reached. */
export interface MachineRecord {
  name: string;
  /** The loopback port of its page. It is kept, since a browser's drafts and token belong to an address. */
  port: number;
  /** The `popask connect` that serves it. */
  pid: number;
  /** Absent while the link is down. */
  status?: Status;
}

const folderOf = (home: string) => join(home, "machines");

/** `popask open` puts a machine's name here, and that machine's `popask connect` takes it. */
export const wantedWindows = (home: string) => new Markers(join(home, "wanted-windows"));

export function readMachine(home: string, name: string): MachineRecord | undefined {
  const record = readOwnJson(join(folderOf(home), name));
  return Number.isInteger(record?.port) && record.port > 0 && record.port < 65536 ? { ...record, name } : undefined;
}

export function saveMachine(home: string, record: MachineRecord): void {
  saveInHome(home, join(folderOf(home), record.name), JSON.stringify(record));
}

export function connectedMachines(home: string): { name: string; status: Status }[] {
  return namesIn(folderOf(home)).flatMap((name) => {
    const { pid = 0, status } = readMachine(home, name) ?? {};
    return Array.isArray(status?.agents) && isAlive(pid) ? [{ name, status }] : [];
  });
}
