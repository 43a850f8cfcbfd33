import { join } from "node:path";
import { makeFolder, namesIn, removePath, replaceFile } from "./disk.ts";

/** A set of ids on disk: a folder with an empty file for each. */
export class Markers {
  constructor(readonly folder: string) {}

  values(): string[] {
    return namesIn(this.folder);
  }

  add(id: string): void {
    makeFolder(this.folder);
    replaceFile(join(this.folder, id), "");
  }

  delete(id: string): void {
    removePath(join(this.folder, id));
  }
}
