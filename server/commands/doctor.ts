import { parseArgs } from "node:util";
import { checkClient } from "../install/client-checks.ts";
import { CLIENTS, thisSystem } from "../install/clients.ts";
import { type Finding, note } from "../install/finding.ts";
import { checkBrowser, checkHome, checkHub, checkNode, checkSettings } from "../install/machine-checks.ts";
import { checkPhone } from "../install/phone-checks.ts";
import { checkWindow } from "../install/window-checks.ts";
import { EXIT } from "./exit-codes.ts";

const FAULTS_FOUND = 1;

export async function run(args: string[]): Promise<number> {
  parseArgs({ args });
  let faults = 0;
  const report = (subject: string, ...findings: Finding[]) => {
    for (const { level, text, remedy } of findings) {
      console.log(`${level.padEnd(6)} ${subject}: ${text}`);
      if (remedy) console.log(`       Remedy: ${remedy}`);
      if (level === "FAULT") faults++;
    }
  };

  const { settings, findings } = checkSettings();
  const home = checkHome(settings.home);
  report("Node", checkNode());
  report("Home", home);
  report("Settings", ...findings);
  const hub = home.level === "ok" ? await checkHub(settings) : note("Not tried, since it needs the home.");
  report("Hub", hub);
  report("Browser", checkBrowser(settings));
  report("Window", ...(await checkWindow(settings)));
  if (hub.level !== "FAULT" && home.level === "ok") {
    for (const [subject, finding] of await checkPhone(settings)) report(subject, finding);
  }

  const clients = CLIENTS.map((client) => ({ label: client.label, findings: checkClient(client, thisSystem()) }));
  for (const { label, findings } of clients) report(label, ...findings);
  if (clients.every(({ findings }) => findings.length === 0)) report("Clients", note("None was found."));

  console.log(`\n${faults || "No"} ${faults === 1 ? "fault" : "faults"}.`);
  return faults > 0 ? FAULTS_FOUND : EXIT.ok;
}
