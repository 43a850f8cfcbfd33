import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { useEffect } from "preact/hooks";
import { connection } from "../transport/socket.ts";
import { reportFault } from "./faults.ts";

/** A part of the page that a first question does not need. The hub serves its code, so it waits for a connection. */
export function onDemand(load: () => Promise<FunctionComponent>, Placeholder: FunctionComponent = () => null) {
  const loaded = signal<FunctionComponent | undefined>(undefined);
  return function OnDemand() {
    const connected = connection.value === "connected";
    useEffect(() => {
      if (!connected || loaded.value) return;
      load().then((component) => {
        loaded.value = component;
      }, reportFault);
    }, [connected]);
    const Component = loaded.value ?? Placeholder;
    return <Component />;
  };
}
