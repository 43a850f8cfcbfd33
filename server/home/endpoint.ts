import { randomInt } from "node:crypto";
import { join } from "node:path";
import { makeFolder, namesIn, newId, prepareHome, readOwnFile, writeOnce } from "./disk.ts";

/** Where a home's hub listens, and the secret that it and its askers share. The highest number is current. */
export interface Endpoint {
  number: number;
  port: number;
  secret: string;
}

/** Below every system's ephemeral ports, so that no outgoing connection takes it. */
export const PORTS = [20_000, 32_000] as const;

export const endpointsFolder = (home: string) => join(home, "endpoints");

export function latestEndpointNumber(home: string): number {
  return Math.max(0, ...namesIn(endpointsFolder(home)).map((name) => Number(/^(\d+)\.json$/.exec(name)?.[1] ?? 0)));
}

export function readEndpoint(home: string, number = latestEndpointNumber(home)): Endpoint | undefined {
  const text = readOwnFile(join(endpointsFolder(home), `${number}.json`))?.toString();
  try {
    const { port, secret } = JSON.parse(text ?? "");
    const valid = Number.isInteger(port) && port > 0 && port < 65536 && typeof secret === "string" && secret !== "";
    return valid ? { number, port, secret } : undefined;
  } catch {
    // A damaged file is passed over like a stranger's port: the next number takes its place.
    return undefined;
  }
}

/** Makes the endpoint after `previous`. Of several processes that try, one writes it and all get the same. */
export function nextEndpoint(home: string, previous: number, port = randomInt(...PORTS)): Endpoint {
  prepareHome(home);
  makeFolder(endpointsFolder(home));
  const number = previous + 1;
  writeOnce(join(endpointsFolder(home), `${number}.json`), JSON.stringify({ port, secret: newId("", 32) }));
  return readEndpoint(home, number) ?? nextEndpoint(home, number, port);
}

export function currentEndpoint(home: string, fixedPort?: number): Endpoint {
  const number = latestEndpointNumber(home);
  return readEndpoint(home, number) ?? nextEndpoint(home, number, fixedPort);
}
