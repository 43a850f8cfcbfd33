import { AxeBuilder } from "@axe-core/playwright";

/** What axe finds wrong with a page as it stands, a line for each element. A mock-up's frame is not looked into. */
export async function accessibilityFaults(page, options = {}) {
  // Loading axe, describing what passed and merging frames in a second page each cost more than the check itself.
  const axeSource = (await page.evaluate(() => "axe" in window)) ? "// It is loaded already." : undefined;
  const { violations } = await new AxeBuilder({ page, axeSource })
    .setLegacyMode()
    .options({ resultTypes: ["violations"], ...options })
    .exclude("iframe")
    .analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}
