import { catchFiles } from "../card/attachments.tsx";
import type { Uploads } from "../card/uploads.ts";
import { reportFault } from "./faults.ts";
import { messageUploads, showsComposer } from "./messages/messages.ts";
import { liveCard, showsHistory } from "./navigation.ts";

/** Only a card or a box that is on show takes files. */
function uploadsAt(target: Element): Uploads | undefined {
  if (target.closest(".composer")) return messageUploads;
  if (showsHistory.value) return undefined;
  if (liveCard.value && !liveCard.value.locked.value) return liveCard.value.uploads;
  return showsComposer.value ? messageUploads : undefined;
}

export function startCatchingFiles(): void {
  catchFiles((target) => {
    const uploads = uploadsAt(target);
    if (!uploads) reportFault("Nothing was attached. Files go on an open request, or in the message box.");
    return uploads;
  });
}
