import { computed, signal } from "@preact/signals";
import { connection, wasRevoked } from "../../transport/socket.ts";

/** The hub's own port speaks only http. */
export const isThroughProxy = location.protocol === "https:";

/** A phone with no token is not yet known to be unpaired, since a cookie may bring the token back. */
export const mayRestorePairing = signal(isThroughProxy);

/**
 * A revoked browser, or a phone that is not paired, shows nothing that it was sent. Any other locked page keeps its
 * card, so that what was typed there can be copied.
 */
export const isShutOut = computed(() => connection.value === "locked" && (isThroughProxy || wasRevoked.value));
