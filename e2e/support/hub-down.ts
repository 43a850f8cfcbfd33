import { expect } from "@playwright/test";
import { killHub } from "../../scripts/lib/processes.ts";

/** Does `act` with the hub killed. The agent is suspended meanwhile, so that nobody restarts the hub. */
export async function withHubDown({ agent, home, ui }, act) {
  process.kill(agent.pid, "SIGSTOP");
  try {
    killHub(home.path);
    await expect(ui.page.getByRole("banner").getByRole("alert")).toContainText("Reconnecting");
    await act();
  } finally {
    process.kill(agent.pid, "SIGCONT");
  }
}
