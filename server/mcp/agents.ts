import type { Server } from "@modelcontextprotocol/server";
import { projectPath } from "../client/project.ts";
import { newId } from "../home/disk.ts";
import { digest } from "../protocol/digest.ts";
import { SECOND } from "../protocol/limits.ts";
import type { Agent } from "../protocol/records.ts";

const thisProcess = newId("a");

export function agentFor(name: string, project: string, conversation?: string): Agent {
  const id = conversation === undefined ? thisProcess : `${thisProcess}-${digest(conversation)}`;
  return { id, process: thisProcess, pid: process.pid, name, project, conversation };
}

/** The client's first root, asked for once and again whenever the client says that its roots have changed. */
export function rootOf(server: Server): () => Promise<string | undefined> {
  let root: Promise<string | undefined> | undefined;
  const ask = async () => {
    if (!server.getClientCapabilities()?.roots) return undefined;
    const { roots } = await server.listRoots(undefined, { timeout: 2 * SECOND });
    const first = roots.find(({ uri }) => uri.startsWith("file://"));
    return first && projectPath(first.uri);
  };
  server.setNotificationHandler("notifications/roots/list_changed", () => {
    root = undefined;
  });
  return () => {
    // A client that offers roots and then gives none is treated as having none.
    root ??= ask().catch(() => undefined);
    return root;
  };
}
