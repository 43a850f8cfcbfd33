import { machineOf } from "../desktop/description.ts";
import { loadSystem } from "../desktop/load-system.ts";
import { openWindow } from "../desktop/window.ts";
import { newPageUrl } from "../home/credentials.ts";
import { messageOf } from "../protocol/errors.ts";
import type { DesktopDescription } from "../protocol/window-settings.ts";
import type { Desktop } from "../requests/window-gate.ts";
import type { Hub } from "./hub.ts";

/** The real desktop that an asker has described. */
export function desktopOf(hub: Hub, description: DesktopDescription): Desktop {
  const { endpoint, log } = hub.options;
  const machine = machineOf(description);
  return {
    mode: description.mode,
    permissionDelay: description.permissionDelay,
    idleTime: async () => loadSystem().idleTime(machine),
    async notify(notice, id) {
      const open = () => {
        hub.services.windows.noteLaunch();
        openWindow(newPageUrl(endpoint, "w", id), description, { machine });
      };
      try {
        return await loadSystem().notify(machine, notice, open);
      } catch (error) {
        log(`a desktop notification failed: ${messageOf(error)}`);
        return undefined;
      }
    },
  };
}
