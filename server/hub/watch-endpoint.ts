import { watch } from "node:fs";
import { type Endpoint, endpointsFolder, readEndpoint } from "../home/endpoint.ts";
import { SECOND } from "../protocol/limits.ts";

/** For file systems that report no changes, and for a home that is renamed. */
const CHECK_EVERY = 10 * SECOND;

/** Whether the home has been deleted, or its current endpoint is no longer this one. */
export function isSuperseded(home: string, endpoint: Endpoint): boolean {
  try {
    return readEndpoint(home)?.secret !== endpoint.secret;
  } catch {
    // A file that cannot be read just now says nothing, and is read again later.
    return false;
  }
}

/** Calls `check` whenever the home's endpoints may have changed. */
export function watchEndpoint(home: string, check: () => void): void {
  setInterval(check, CHECK_EVERY);
  try {
    watch(endpointsFolder(home), check).on("error", check);
  } catch {
    // The system has run out of watches, or the folder has gone already. The timer covers both.
  }
}
