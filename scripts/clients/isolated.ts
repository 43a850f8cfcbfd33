// The part of `npm run clients` that runs inside the namespaces.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { messageOf } from "../../server/protocol/errors.ts";
import { launchBrowser } from "../lib/browser.ts";
import { isClientName, REAL_CLIENTS } from "./index.ts";
import type { Scenario } from "./scenario.ts";
import { type SessionOptions, startSession } from "./session.ts";

const [packages = "", scratch = "", hold, only = "", ...names] = process.argv.slice(2);

// The first process of a namespace gets only the signals that it handles.
process.on("SIGINT", () => process.exit(130));

if (Object.keys(networkInterfaces()).length > 0) throw new Error("This is not a new network. Use npm run clients.");
execFileSync("ip", ["link", "set", "lo", "up"], { env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin` } });

/** Returns whether all passed. A session is of no use after a failure, so the rest are played in a new one. */
async function play(options: SessionOptions, scenarios: Scenario[]): Promise<boolean> {
  const session = await startSession(options);
  const left = [...scenarios];
  try {
    for (const scenario of scenarios) {
      await scenario.play(session, { holdSeconds: Number(hold) });
      console.log(`ok    ${left.shift()?.name}`);
    }
    return true;
  } catch (error) {
    console.log(`FAIL  ${left.shift()?.name}: ${messageOf(error).slice(0, 3000)}`);
    console.log(`\nThe terminal:\n${session.terminal.screen()}\n\nThe page:\n${await session.pageText()}\n`);
  } finally {
    await session.close();
  }
  if (left.length > 0)
    await play({ ...options, folder: `${options.folder}-again` }, [
      ...scenarios.filter(({ isSetUp }) => isSetUp),
      ...left,
    ]);
  return false;
}

const browser = await launchBrowser();
let passed = true;
for (const name of names.filter(isClientName)) {
  const client = REAL_CLIENTS[name];
  const modules = join(packages, name, "node_modules");
  const { version } = JSON.parse(readFileSync(join(modules, client.package, "package.json"), "utf8"));
  const program = join(modules, ".bin", client.command);
  for (const [index, { flags, args, scenarios }] of client.runs.entries()) {
    const wanted = scenarios.filter(({ name, isSetUp }) => isSetUp || new RegExp(only).test(name));
    if (wanted.every(({ isSetUp }) => isSetUp)) continue;
    console.log(`\n${name} ${version}, after: popask install ${[client.installAs ?? name, ...flags].join(" ")}`);
    const folder = join(scratch, `${name}-${index}`);
    passed = (await play({ name, client, program, browser, folder, flags, args }, wanted)) && passed;
  }
}
await browser.close();
process.exit(passed ? 0 : 1);
