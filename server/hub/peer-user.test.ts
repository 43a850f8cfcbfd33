import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { isAnotherUser, isOtherByLsof, ownerInTable } from "./peer-user.ts";

const NOBODY = 65534;
const lsof = ["/usr/sbin/lsof", "/usr/bin/lsof"].find(existsSync);

async function connectionFrom(uid, host) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const program = `process.setuid(${uid}); require("net").connect(${server.address().port}, "${host}")`;
  const child = spawn(process.execPath, ["-e", program]);
  onTestFinished(() => {
    child.kill();
    server.close();
  });
  return (await once(server, "connection"))[0].on("error", () => {});
}

test.runIf(process.getuid?.() === 0)("a real connection's user is told from the hub's", async () => {
  for (const uid of [0, NOBODY]) {
    const peer = await connectionFrom(uid, "127.0.0.1");
    expect(await isAnotherUser(peer)).toBe(uid === NOBODY);
    if (lsof) expect(await isOtherByLsof(peer, 0, lsof)).toBe(uid === NOBODY);
    expect(await isOtherByLsof(peer, 0, "/no/lsof")).toBe(false);
  }
});

test("the table is read for IPv6 sockets too, and a closed socket has no owner", () => {
  const peer = { remoteAddress: "127.0.0.2", remotePort: 0x9000, localPort: 0x5000 };
  const row = (from, to, uid, inode = 7) => ` 0: ${from} ${to} 01 0:0 00:0 0 ${uid} 0 ${inode} 1\n`;
  const hub = row("0100007F:5000", "00000000:0000", 1000);
  const mapped = "0000000000000000FFFF0000";
  expect(ownerInTable(hub + row(`${mapped}0200007F:9000`, `${mapped}0100007F:5000`, 1001), peer)).toBe(1001);
  expect(ownerInTable(hub + row("0200007F:9000", "0100007F:5000", 0, 0), peer)).toBe("elsewhere");
  expect(ownerInTable("", peer)).toBe("hidden");
});
