import type { Notice } from "../protocol/window-settings.ts";
import { isOverSsh, linuxDesktop } from "./environment.ts";
import type { Machine } from "./machine.ts";
import { hasWindowsDesktop, outputOf, runPowerShell } from "./system-scripts.ts";

// A notice quotes a request, and other users can read a command line. So no text here is ever an argument.

const LONGEST_LINE = 160;
const MOST_LINES = 5;

/** A toast needs the id of an installed program. PowerShell's own is on every Windows. */
const WINDOWS_SCRIPT = `
$notice = [Text.Encoding]::UTF8.GetString([Convert]::FromBase64String([Console]::In.ReadToEnd())) | ConvertFrom-Json
$manager = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime]
$toast = $manager::GetTemplateContent([Windows.UI.Notifications.ToastTemplateType]::ToastText02)
$lines = $toast.GetElementsByTagName('text')
$lines.Item(0).InnerText = $notice.title
$lines.Item(1).InnerText = $notice.body
$manager::CreateToastNotifier('{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\\WindowsPowerShell\\v1.0\\powershell.exe').Show([Windows.UI.Notifications.ToastNotification]::new($toast))`;

/** JSON is a literal in JavaScript, so nothing in a notice can end its string. */
export function macScript({ title, body }: Notice): string {
  return `const app = Application.currentApplication();
app.includeStandardAdditions = true;
app.displayNotification(${JSON.stringify(body)}, ${JSON.stringify({ withTitle: title })});`;
}

function plainLine(line: string): string {
  const letters = [...line.replace(/[\p{Cc}\p{Bidi_C}]+/gu, " ")];
  return letters.length > LONGEST_LINE ? `${letters.slice(0, LONGEST_LINE).join("")}…` : letters.join("");
}

const escapeMarkup = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

async function onLinux(env: NodeJS.ProcessEnv, { title, body }: Notice, clicked: () => void): Promise<() => void> {
  const { BusService } = await import("./session-bus.ts");
  const service = new BusService(env, "org.freedesktop.Notifications", "/org/freedesktop/Notifications");
  try {
    const readsMarkup = String(await service.call("GetCapabilities")).includes("body-markup");
    const text = readsMarkup ? escapeMarkup(body) : body;
    // The program, the notice to replace, the icon, the texts, the actions, the hints and the time-out.
    const fields = ["popask", 0, "", title, text, ["default", "Open"], [], -1];
    const id = await service.call("Notify", "susssasa{sv}i", fields);
    await service.onSignal(({ member, body: [about] = [] }) => {
      if (about === id && member === "ActionInvoked") clicked();
    });
    return () => {
      const close = () => service.close();
      service.call("CloseNotification", "u", [id]).then(close, close);
    };
  } catch (error) {
    service.close();
    throw error;
  }
}

/** Shows a desktop notification. Only Linux tells of a click on it, and returns the way to take it down. */
export async function notify(machine: Machine, given: Notice, clicked: () => void): Promise<(() => void) | undefined> {
  const notice = { title: plainLine(given.title), body: given.body.split("\n", MOST_LINES).map(plainLine).join("\n") };
  if (isOverSsh(machine.env) && !machine.env.DISPLAY) return undefined;
  if (hasWindowsDesktop(machine)) {
    await runPowerShell(machine, WINDOWS_SCRIPT, Buffer.from(JSON.stringify(notice)).toString("base64"));
  } else if (machine.platform === "darwin") {
    await outputOf("/usr/bin/osascript", ["-l", "JavaScript", "-"], macScript(notice));
  } else {
    return onLinux(linuxDesktop(machine) ?? machine.env, notice, clicked);
  }
  return undefined;
}
