import { signal } from "@preact/signals";
import { hasTouchScreen } from "../../card/touch-screen.ts";
import { onEvent } from "../../transport/socket.ts";
import { reportFault } from "../faults.ts";
import { isThroughProxy } from "./access.ts";

/** A proxy is set up, and this page is on the hub's own machine. */
export const canPair = signal(false);
export const showsPairing = signal(false);

/** A desktop loads neither part. */
export function startPhoneSupport(): void {
  onEvent((event) => {
    if (event.event === "snapshot") canPair.value = event.canPair;
  });
  if (isThroughProxy) import("./paired.ts").then(({ startPairedPage }) => startPairedPage(), reportFault);
  if (hasTouchScreen) import("./touch.ts").then(({ startTouch }) => startTouch(), reportFault);
}
