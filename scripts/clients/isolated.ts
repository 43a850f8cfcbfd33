// The part of `npm run clients` that runs inside the namespaces.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { messageOf } from "../../server/protocol/errors.ts";
import { launchBrowser } from "../lib/browser.ts";
import { isClientName, REAL_CLIENTS } from "./real-clients.ts";
import { playRound } from "./round.ts";

const [packages = "", scratch = "", hold, ...names] = process.argv.slice(2);

// The first process of a namespace gets only the signals that it handles.
process.on("SIGINT", () => process.exit(130));

if (Object.keys(networkInterfaces()).length > 0) throw new Error("This is not a new network. Use npm run clients.");
execFileSync("ip", ["link", "set", "lo", "up"], { env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin` } });

const browser = await launchBrowser();
let failures = 0;
for (const name of names.filter(isClientName)) {
  const modules = join(packages, "node_modules");
  const { version } = JSON.parse(readFileSync(join(modules, REAL_CLIENTS[name].package, "package.json"), "utf8"));
  const program = join(modules, ".bin", name);
  try {
    const summary = await playRound({ name, program, browser, folder: join(scratch, name), holdSeconds: Number(hold) });
    console.log(`ok    ${name} ${version}: ${summary}`);
  } catch (error) {
    failures++;
    console.log(`FAIL  ${name} ${version}: ${messageOf(error)}`);
  }
}
await browser.close();
process.exit(failures > 0 ? 1 : 0);
