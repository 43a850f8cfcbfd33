import { machineOf } from "../desktop/description.ts";
import { loadSystem } from "../desktop/load-system.ts";
import { openWindow } from "../desktop/window.ts";
import { newPageUrl } from "../home/credentials.ts";
import { messageOf } from "../protocol/errors.ts";
import type { DesktopDescription } from "../protocol/window-settings.ts";
import type { Desktop } from "../requests/window-gate.ts";
import type { Hub } from "./hub.ts";

/** `open` is called with a card's id when its notification is clicked. */
export function realDesktop(
  description: DesktopDescription,
  open: (id?: string) => void,
  log: (line: string) => void,
): Desktop {
  const machine = machineOf(description);
  return {
    mode: description.mode,
    permissionDelay: description.permissionDelay,
    idleTime: async () => loadSystem().idleTime(machine),
    async notify(notice, id) {
      try {
        return await loadSystem().notify(machine, notice, () => open(id));
      } catch (error) {
        log(`a desktop notification failed: ${messageOf(error)}`);
        return undefined;
      }
    },
  };
}

/** The real desktop that an asker has described. */
export function desktopOf(hub: Hub, description: DesktopDescription): Desktop {
  const open = (id?: string) => {
    hub.services.windows.noteLaunch();
    openWindow(newPageUrl(hub.options.endpoint, "w", id), description, { machine: machineOf(description) });
  };
  return realDesktop(description, open, hub.options.log);
}
