import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, namesIn, removePath } from "../home/disk.ts";
import type { SecretFiles } from "../requests/store.ts";
import { faultLine, type Log } from "./log.ts";

/** A file for each secret that an agent holds, which only this user can read. */
export function secretFilesIn(home: string, log: Log): SecretFiles {
  const folder = join(home, "secrets");
  return {
    names: () => namesIn(folder),
    pathOf: (name) => (existsSync(join(folder, name)) ? join(folder, name) : undefined),
    write(name, secret) {
      makeFolder(folder);
      // With no temporary file, a crash cannot leave a copy that nobody deletes.
      // A killed hub may have left this one half written.
      removePath(join(folder, name));
      writeFileSync(join(folder, name), secret, { mode: 0o600, flag: "wx" });
    },
    remove(name) {
      try {
        removePath(join(folder, name));
      } catch (error) {
        log(faultLine(error));
      }
    },
  };
}
