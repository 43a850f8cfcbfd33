import { createRequire } from "node:module";
import { distFile } from "../home/package.ts";

/** The calls to the system's desktop. They load at their first use, since many processes never need them. */
export function loadSystem(): typeof import("./system.ts") {
  return createRequire(import.meta.url)(distFile("desktop.cjs"));
}
