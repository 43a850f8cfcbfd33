import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { namesIn } from "../home/disk.ts";
import { HOSTS } from "../hosts/index.ts";
import type { Feature, Setup } from "../hosts/shared/setup.ts";
import type { System } from "../hosts/shared/system.ts";
import { InputError } from "../protocol/errors.ts";
import { findPrograms } from "./programs.ts";

/** A host that `popask install` can set up. */
export type Client = Setup & { name: string; label: string };

export const CLIENTS: Client[] = HOSTS.flatMap(({ name, label, setup }) => (setup ? [{ ...setup, name, label }] : []));

export function thisSystem(): System {
  return { platform: process.platform, env: process.env, home: homedir(), exists: existsSync, namesIn };
}

export function isOnThisMachine({ locate, program }: Client, system: System): boolean {
  const { folder, files } = locate(system);
  return [folder, ...files].some(system.exists) || (!!program && findPrograms(program).length > 0);
}

export function clientsWith(feature: Feature): string[] {
  return CLIENTS.filter(({ features }) => features?.includes(feature)).map(({ name }) => name);
}

/** The one client that a command's arguments name. */
export function namedClient(words: string[]): Client {
  const client = CLIENTS.find(({ name }) => name === words[0]?.toLowerCase());
  if (client && words.length === 1) return client;
  const fault =
    words.length === 1 ? `${JSON.stringify(words[0])} is not a client that popask knows` : "Name one client";
  throw new InputError(`${fault}. The clients are ${CLIENTS.map(({ name }) => name).join(", ")}.`);
}
