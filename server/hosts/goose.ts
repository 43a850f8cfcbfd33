import { SECOND } from "../protocol/limits.ts";
import type { Host } from "./shared/host.ts";

export default { name: "goose", label: "Goose", clientName: /^goose$/, waitBudget: 280 * SECOND } satisfies Host;
