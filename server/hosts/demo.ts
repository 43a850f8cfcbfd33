import type { Host } from "./shared/host.ts";

/** The MCP client that `popask demo` runs. */
export default {
  name: "demo",
  label: "popask demo",
  clientName: /^popask demo$/,
  startedByPerson: true,
} satisfies Host;
