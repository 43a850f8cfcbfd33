import { MESSAGE_BOX } from "../../server/protocol/records.ts";
import { onEvent } from "../transport/socket.ts";
import { upload } from "../transport/upload.ts";
import { takeLeftFiles } from "../transport/waiting-files.ts";
import { keeperFor } from "./draft-keepers.ts";
import { reportFault } from "./faults.ts";
import { changeDraft, draft } from "./messages/messages.ts";

async function attachLeftFile(owner: string, file: File): Promise<void> {
  const attachment = await upload(file, owner);
  if (owner === MESSAGE_BOX) return changeDraft({ files: [...draft.peek().files, attachment] });
  const keeper = keeperFor(owner);
  keeper.change({ files: [...keeper.draft.peek().files, attachment] });
}

/** At each connection, attaches the files that a closed window had not yet uploaded. */
export function startAttachingLeftFiles(): void {
  onEvent(({ event }) => {
    if (event === "snapshot") takeLeftFiles((owner, file) => attachLeftFile(owner, file).catch(reportFault));
  });
}
