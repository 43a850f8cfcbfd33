import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useHost } from "./hooks.ts";

/**
 * A component that a plain choice does not need. The hub serves its code, so it waits for a connection. Await `load`
 * first where it must be there at the first drawing.
 */
export function onDemand<Props extends object>(
  importComponent: () => Promise<FunctionComponent<Props>>,
  Placeholder: FunctionComponent = () => null,
) {
  const loaded = signal<FunctionComponent<Props> | undefined>(undefined);

  async function load(): Promise<void> {
    loaded.value ??= await importComponent();
  }

  function OnDemand(props: Props) {
    const { connected, reportFault } = useHost();
    const Component = loaded.value;
    const canLoad = !Component && connected.value;
    useLayoutEffect(() => {
      if (canLoad) load().catch(reportFault);
    }, [canLoad]);
    return Component ? <Component {...props} /> : <Placeholder />;
  }

  return Object.assign(OnDemand, { load });
}
