// Readies a clone for its build when npm installs popask from a git URL. It needs only Node.
//
// For `npm install --global`, many versions of npm prepare the clone with a second global install (npm/cli#8440). That
// installs no dependencies, and links the global folder to the clone, which npm then deletes (npm/cli#9406). What the
// first install had put in that folder is lost, so popask can have no dependencies at run time.

import { existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

if (!existsSync("node_modules/tsx")) await import("./install.js");

const clone = realpathSync(".");
const prefix = process.env.npm_config_global_prefix ?? "";
const installed = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", "popask");
const isNpmsClone = /[\\/]git-clone[^\\/]*$/.test(clone);
// This script runs twice. The second install, which has this variable, still needs its link.
const isPacking = process.env._PACOTE_NO_PREPARE_ === undefined;

if (isNpmsClone && isPacking && existsSync(installed) && realpathSync(installed) === clone) {
  unlinkSync(installed);
  mkdirSync(installed);
}
