import { homedir } from "node:os";
import { dirname, isAbsolute } from "node:path";
import type { Server } from "@modelcontextprotocol/server";
import * as z from "zod";
import { projectPath } from "../asker/project.ts";
import type { ConnectedHost } from "../hosts/index.ts";
import { SECOND } from "../protocol/limits.ts";

/** The SDK's own schema refuses the whole list over one root that is not a file URL. */
const rootsResult = z.object({ roots: z.array(z.object({ uri: z.string() })) });

const LOCAL_ROOT = /^(file:\/\/|[\\/]|[a-z]:[\\/])/i;

/** Cursor sends bare paths, and on Windows writes them as /c:/folder. */
export function pathOfRoot(uri: string, platform = process.platform): string {
  const drive = platform === "win32" ? /^\/([a-z])(?::|%3A)(\/.*)?$/i.exec(uri) : null;
  return drive ? `${drive[1]?.toUpperCase()}:${drive[2] ?? "/"}` : uri;
}

const isRootOrHome = (folder: string) => folder === dirname(folder) || folder === projectPath(homedir());

/** The open folder, as Cursor's entry gives it. With none open, the variable holds its placeholder or the home. */
function workspaceOfEntry(): string | undefined {
  const folder = pathOfRoot(process.env.CURSOR_WORKSPACE_FOLDER ?? "");
  return isAbsolute(folder) && !isRootOrHome(projectPath(folder)) ? projectPath(folder) : undefined;
}

/** Whether the working directory may say nothing of the project, so that the model should be asked to name it. */
export function mayLackProject(host: ConnectedHost): boolean {
  return host.startsOutsideProject === true || isRootOrHome(projectPath("."));
}

/** Decides which project each call of one client is about. */
export class Projects {
  private firstRoot: Promise<string | undefined> | undefined;
  /** What each conversation last named. A model does not repeat it in every call. */
  private readonly named = new Map<string | undefined, string>();

  constructor(private readonly server: Server) {
    server.setNotificationHandler("notifications/roots/list_changed", () => {
      this.firstRoot = undefined;
    });
  }

  /** The client's first root, or else the folder that its entry names. */
  async root(): Promise<string | undefined> {
    this.firstRoot ??= this.askForRoot().catch(() => undefined);
    return (await this.firstRoot) ?? workspaceOfEntry();
  }

  async of(host: ConnectedHost, directory: string | undefined, conversation: string | undefined): Promise<string> {
    const root = await this.root();
    if (directory !== undefined && directory !== ".") this.named.set(conversation, directory);
    const remembered = root === undefined && mayLackProject(host) ? this.named.get(conversation) : undefined;
    return projectPath(remembered ?? directory ?? ".", root);
  }

  private async askForRoot(): Promise<string | undefined> {
    if (!this.server.getClientCapabilities()?.roots) return undefined;
    const { roots } = await this.server.request({ method: "roots/list" }, rootsResult, { timeout: 2 * SECOND });
    const first = roots.find(({ uri }) => LOCAL_ROOT.test(uri));
    return first && projectPath(pathOfRoot(first.uri));
  }
}
