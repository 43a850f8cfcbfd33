import { MESSAGE_BOX } from "../../server/protocol/records.ts";
import { upload } from "../transport/upload.ts";
import { openCache } from "../transport/waiting-files.ts";
import { keeperFor } from "./draft-keepers.ts";
import { reportFault } from "./faults.ts";
import { changeDraft, draft } from "./messages/messages.ts";

async function attachLeftFile(owner: string, file: File): Promise<void> {
  const attachment = await upload(file, owner);
  if (owner === MESSAGE_BOX) return changeDraft({ files: [...draft.peek().files, attachment] });
  const keeper = keeperFor(owner);
  keeper.change({ files: [...keeper.draft.peek().files, attachment] });
}

/** Attaches the files that a closed window had not yet uploaded. */
export async function attachLeftFiles(): Promise<void> {
  const cache = await openCache();
  for (const { url } of await cache.keys()) {
    await navigator.locks.request(url, async () => {
      const { owner = "", name = "" } = Object.fromEntries(new URL(url).searchParams);
      const blob = await (await cache.match(url))?.blob();
      if (blob) await attachLeftFile(owner, new File([blob], name, { type: blob.type })).catch(reportFault);
      await cache.delete(url);
    });
  }
}
