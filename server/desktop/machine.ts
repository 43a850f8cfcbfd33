import { accessSync, constants, readdirSync, statSync } from "node:fs";
import { homedir, release } from "node:os";
import { hasSshAncestor } from "./ssh-ancestor.ts";

/** What the choice of a launcher depends on. Tests describe other systems with it. */
export interface Machine {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
  uid?: number;
  isWsl: boolean;
  hasSshAncestor?(): boolean;
  isProgram(path: string): boolean;
  /** The names in a folder that belong to this user. */
  ownFiles(folder: string): string[];
}

export function thisMachine(): Machine {
  const uid = process.getuid?.();
  return {
    uid,
    hasSshAncestor,
    platform: process.platform,
    env: process.env,
    home: homedir(),
    isWsl: process.platform === "linux" && /microsoft/i.test(release()),
    isProgram(path) {
      try {
        accessSync(path, constants.X_OK);
        return statSync(path).isFile();
      } catch {
        return false;
      }
    },
    ownFiles(folder) {
      try {
        return readdirSync(folder).filter(
          (name) => statSync(`${folder}/${name}`, { throwIfNoEntry: false })?.uid === uid,
        );
      } catch {
        return [];
      }
    },
  };
}
