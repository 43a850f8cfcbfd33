import { delimiter, isAbsolute, join } from "node:path";
import { thisMachine } from "../desktop/machine.ts";

/** Every program of this name on PATH, or the program itself if `name` is a path. */
export function findPrograms(name: string): string[] {
  const { env, platform, isProgram } = thisMachine();
  const endings = platform === "win32" ? ["", ".exe", ".cmd", ".bat"] : [""];
  const folders = (env.PATH ?? "").split(delimiter).filter(isAbsolute);
  const places = /[\\/]/.test(name) ? [name] : folders.map((folder) => join(folder, name));
  return places.flatMap((place) => endings.map((ending) => place + ending)).filter(isProgram);
}
