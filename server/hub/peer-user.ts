import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import type { Socket } from "node:net";
import { release } from "node:os";
import { SECOND } from "../protocol/limits.ts";

export type Peer = Pick<Socket, "remoteAddress" | "remotePort" | "localPort">;

const LOOPBACK = "127.0.0.1";
const ROOT = 0;
/** A table that changes while it is read can miss a row. */
const READINGS = 3;

/** An address as /proc/net/tcp writes it on a little-endian machine. An IPv6 socket's row ends the same way. */
function tableAddress(address = "", port = 0): string {
  const hex = (value: number, digits: number) => value.toString(16).toUpperCase().padStart(digits, "0");
  const bytes = address.split(".").map((byte) => hex(Number(byte), 2));
  return `${bytes.reverse().join("")}:${hex(port, 4)}`;
}

/** `hidden` means that the table does not even list the hub, and `elsewhere` that it lists only the hub. */
export function ownerInTable(table: string, peer: Peer): number | "hidden" | "elsewhere" {
  const [theirs, ours] = [tableAddress(peer.remoteAddress, peer.remotePort), tableAddress(LOOPBACK, peer.localPort)];
  const rows = table.split("\n").map((line) => line.trim().split(/\s+/));
  // A closed socket has no inode, and is listed as root's whoever had it.
  const row = rows.find(([, from, to, ...rest]) => from?.endsWith(theirs) && to?.endsWith(ours) && rest[6] !== "0");
  if (row) return Number(row[7]);
  return rows.some(([, from]) => from === ours) ? "elsewhere" : "hidden";
}

/** The kernel takes some 7 ms to list each table, and a browser is nearly always in the first. */
async function ownerOnLinux(peer: Peer) {
  const read = (name: string) => readFile(`/proc/net/${name}`, "utf8").catch(() => "");
  const ipv4 = await read("tcp");
  const owner = ownerInTable(ipv4, peer);
  return typeof owner === "number" ? owner : ownerInTable(`${ipv4}\n${await read("tcp6")}`, peer);
}

async function isOtherOnLinux(peer: Peer, uid: number): Promise<boolean> {
  for (let reading = 0; reading < READINGS; reading++) {
    const owner = await ownerOnLinux(peer);
    if (owner === "hidden") return false;
    // Root can read the home anyway, and runs some port forwarders.
    if (owner !== "elsewhere") return owner !== uid && owner !== ROOT;
  }
  // Under WSL the browser is a Windows program, which Linux does not list.
  return !/microsoft/i.test(release());
}

/** Lists this user's connections. If the hub's own end is not among them, lsof has told nothing. */
export function isOtherByLsof(peer: Peer, uid: number, lsof = "/usr/sbin/lsof"): Promise<boolean> {
  const [theirs, ours] = [`${peer.remoteAddress}:${peer.remotePort}`, `${LOOPBACK}:${peer.localPort}`];
  const args = ["-nPbw", "-Fn", "-a", "-u", String(uid), `-iTCP:${peer.remotePort}`];
  return new Promise((resolve) => {
    execFile(lsof, args, { timeout: 3 * SECOND }, (error, output) => {
      const lines = output.split("\n");
      resolve(!error?.killed && lines.includes(`n${ours}->${theirs}`) && !lines.includes(`n${theirs}->${ours}`));
    });
  });
}

/** Whether the system shows that a loopback connection comes from another user's program. */
export async function isAnotherUser(peer: Peer): Promise<boolean> {
  const uid = process.getuid?.();
  // Windows hides command lines from other users, so they have no ticket to bring.
  if (uid === undefined) return false;
  return process.platform === "darwin" ? isOtherByLsof(peer, uid) : isOtherOnLinux(peer, uid);
}
