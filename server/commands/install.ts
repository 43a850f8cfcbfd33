import { parseArgs } from "node:util";
import { FEATURES, type Feature } from "../hosts/shared/setup.ts";
import { ClientFiles } from "../install/client-files.ts";
import { CLIENTS, type Client, clientsWith, isOnThisMachine, namedClient, thisSystem } from "../install/clients.ts";
import { findEntries } from "../install/entry.ts";
import { carryOut, printPlan } from "../install/outcome.ts";
import { planInstall } from "../install/plan.ts";
import { beforeSaving } from "../install/saving.ts";
import { InputError, messageOf } from "../protocol/errors.ts";
import { EXIT } from "./exit-codes.ts";

function stateOf(client: Client): string {
  try {
    const { exists, file } = findEntries(new ClientFiles(client)).entry;
    return `${(exists ? "installed" : "not installed").padEnd(14)} ${file.name}`;
  } catch (error) {
    return `${"unreadable".padEnd(14)} ${messageOf(error)}`;
  }
}

function listClients(found: Client[]): void {
  const others = CLIENTS.filter((client) => !found.includes(client));
  console.log(found.length > 0 ? "Clients found:" : "No client was found.");
  for (const client of found) console.log(`  ${client.name.padEnd(15)} ${stateOf(client)}`);
  if (others.length > 0) console.log(`Not found: ${others.map(({ name }) => name).join(", ")}.`);
  console.log(`To add popask to one, run: popask install ${found[0]?.name ?? "CLIENT"}`);
}

/** The asked features that the client has. The command is refused if the client has none of them. */
function availableFeatures(client: Client, asked: Feature[]): Feature[] {
  const available = asked.filter((feature) => client.features?.includes(feature));
  const refusals = asked
    .filter((feature) => !available.includes(feature))
    .map((feature) => {
      const reason = client.whyNot?.[feature];
      const others = new Intl.ListFormat("en-GB").format(clientsWith(feature));
      return `--${feature} is for ${others}, not ${client.label}${reason ? `: ${reason}` : ""}.`;
    });
  if (refusals.length > 0 && available.length === 0) throw new InputError(refusals.join(" "));
  for (const refusal of refusals) console.error(`popask: ${refusal}`);
  return available;
}

async function install(client: Client, asked: Feature[], dropped: Feature[], print = false): Promise<void> {
  const plan = beforeSaving(() => planInstall(new ClientFiles(client), availableFeatures(client, asked), dropped));
  for (const warning of plan.warnings) console.error(`popask: ${warning}`);
  if (print) printPlan(plan);
  else await carryOut(plan);
}

async function askAndInstall(found: Client[]): Promise<number> {
  const { askWhatToSetUp } = await import("./install-questions.ts");
  console.log(`Found ${found.map(({ label }) => label).join(", ")}. Choose what to set up.`);
  const choices = await askWhatToSetUp(found);
  if (choices.length === 0) console.log("Nothing was changed.");
  let code: number = choices.length > 0 ? EXIT.ok : EXIT.skipped;
  for (const { client, asked, dropped } of choices) {
    console.log(`\n${client.label}`);
    // A fault in one client's files does not keep popask from the others.
    await install(client, asked, dropped).catch((error) => {
      console.error(`popask: ${messageOf(error)}`);
      code = EXIT.failure;
    });
  }
  if (code !== EXIT.ok) return code;
  console.log("\nThe set-up is done. Here is a first question, as an agent would ask it.");
  await (await import("./demo.ts")).run([]);
  return EXIT.ok;
}

export async function run(args: string[]): Promise<number> {
  const names = ["print", ...FEATURES.flatMap((feature) => [feature, `no-${feature}`])];
  const options = Object.fromEntries(names.map((name) => [name, { type: "boolean" } as const]));
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const asked = FEATURES.filter((feature) => values[feature]);
  const dropped = FEATURES.filter((feature) => values[`no-${feature}`]);
  const both = asked.find((feature) => dropped.includes(feature));
  if (both) throw new InputError(`--${both} does not go with --no-${both}.`);
  if (positionals.length + asked.length + dropped.length > 0) {
    await install(namedClient(positionals), asked, dropped, values.print);
    return EXIT.ok;
  }
  const found = CLIENTS.filter((client) => isOnThisMachine(client, thisSystem()));
  if (found.length > 0 && !values.print && process.stdin.isTTY && process.stdout.isTTY) return askAndInstall(found);
  listClients(found);
  return EXIT.ok;
}
