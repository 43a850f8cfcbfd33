import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** No shell expands `~` in a client's configuration, so it is done here. */
export function expandTilde(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, () => homedir());
}

export function homeFolder(env: NodeJS.ProcessEnv = process.env): string {
  return env.POPASK_HOME ? resolve(expandTilde(env.POPASK_HOME)) : join(homedir(), ".popask");
}

/** Exists while some attached agent has news, so that a hook can tell without asking the hub. */
export function newsMarker(home: string): string {
  return join(home, "news");
}

/** Holds a file for each live session of a host. */
export function sessionsFolder(home: string): string {
  return join(home, "sessions");
}

/** Holds a marker for each of a host's prompts that a hub is following. */
export function promptsFolder(home: string): string {
  return join(home, "prompts");
}
