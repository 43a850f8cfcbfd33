import { readFileSync } from "node:fs";
import { join } from "node:path";
import { findHub, runningHub, stopHub } from "../asker/find-hub.ts";
import { isOverSsh } from "../desktop/environment.ts";
import { launchersFor } from "../desktop/launchers.ts";
import { thisMachine } from "../desktop/machine.ts";
import { newId, prepareHome, removePath, writeOnce } from "../home/disk.ts";
import { distFile, isNewer, thisBuild } from "../home/package.ts";
import { homeFolder } from "../home/paths.ts";
import { readSettings, type Settings } from "../home/settings.ts";
import { messageOf } from "../protocol/errors.ts";
import { type Finding, fault, fine, note } from "./finding.ts";
import { findPrograms } from "./programs.ts";

export function checkNode(version = process.versions.node): Finding {
  const { engines } = JSON.parse(readFileSync(distFile("../package.json"), "utf8"));
  const [major = 0, minor = 0] = version.split(".").map(Number);
  const isAccepted = [...String(engines.node).matchAll(/(\^|>=)(\d+)\.(\d+)/g)].some(([, kind, first, least]) =>
    major === Number(first) ? minor >= Number(least) : kind === ">=" && major > Number(first),
  );
  if (isAccepted) return fine(`${version}, ${process.execPath}`);
  const remedy = "Install a current Node, and run popask install again with it.";
  return fault(`popask needs ${engines.node}, not ${version}.`, remedy);
}

/** Writes as the store does, since a disk may take files and yet refuse the hard links that it relies on. */
export function checkHome(home: string): Finding {
  const probe = join(home, `${newId("doctor-")}.tmp`);
  try {
    prepareHome(home);
    writeOnce(probe, "probe");
    removePath(probe);
    return fine(home);
  } catch (error) {
    return fault(messageOf(error), "Mend that, or set POPASK_HOME to another folder on a local disk.");
  }
}

/** With a wrong setting, the other checks go on with the defaults. */
export function checkSettings(): { settings: Settings; findings: Finding[] } {
  const remedy = "Correct or remove it. popask --help lists the settings.";
  try {
    const settings = readSettings();
    // A topic's address is a secret, and reports get pasted.
    const { home: _home, notifyUrl: _notifyUrl, warnings, ...values } = settings;
    const given = Object.entries(values).filter(([, value]) => value !== undefined);
    const summary = given.map(([name, value]) => `${name} ${value}`).join("; ") || "All at their defaults.";
    return { settings, findings: warnings.length > 0 ? warnings.map((text) => fault(text, remedy)) : [fine(summary)] };
  } catch (error) {
    return { settings: { home: homeFolder(), warnings: [] }, findings: [fault(messageOf(error), remedy)] };
  }
}

/** A hub that runs is left as it is. Otherwise one is started, to show that it can be, and stopped again. */
export async function checkHub(settings: Settings): Promise<Finding> {
  try {
    const running = await runningHub(settings.home);
    if (!running) {
      const started = await findHub(settings);
      await stopHub(started);
      return fine(`Not running. It started on port ${started.endpoint.port}, and was stopped again.`);
    }
    running.socket.terminate();
    const { hub, endpoint } = running;
    const text = `Version ${hub.version} is running on port ${endpoint.port}, as process ${hub.pid}.`;
    if (settings.port !== undefined && settings.port !== endpoint.port) {
      return fault(`${text} POPASK_PORT is ${settings.port}.`, "Run: popask stop. The next hub takes that port.");
    }
    return isNewer(thisBuild(), hub) ? note(`${text} This build is newer, and will replace it.`) : fine(text);
  } catch (error) {
    const log = join(settings.home, "hub.log");
    const text = messageOf(error).replace(/ See .*popask doctor`\.$/, "");
    return fault(text, `Allow Node to listen on a free port of 127.0.0.1. ${log} has what the hub last said.`);
  }
}

export function checkBrowser({ browser }: Settings): Finding {
  const machine = thisMachine();
  const launchers = launchersFor("http://127.0.0.1/", browser, machine);
  const link = "Each question comes back as a link";
  if ((browser ?? machine.env.BROWSER) === "none") return note(`Turned off by a setting. ${link}.`);
  if (launchers.length === 0) {
    return note(`No desktop is in reach. ${link}${isOverSsh(machine.env) ? ", with the ssh -L line for it" : ""}.`);
  }
  const usable = launchers.find(({ command }) => command === undefined || findPrograms(command).length > 0);
  if (usable) return fine(usable.command ?? "A tab in the default browser.");
  const setting = browser === undefined ? "BROWSER" : "POPASK_BROWSER";
  const remedy = `Set ${setting} to the path of a browser, or unset it.`;
  return fault(`${setting} names ${launchers[0]?.command}, which is not a program.`, remedy);
}
