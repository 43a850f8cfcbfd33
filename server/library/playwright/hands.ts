import type { Locator } from "playwright-core";

/** How the page object works a control: at once for a test, or as a person would for a recording. */
export type Hands = typeof instantHands;

export const instantHands = {
  click: (control: Locator, { shift }: { shift?: boolean } = {}) =>
    control.click({ modifiers: shift ? ["Shift"] : [] }),
  setChecked: (control: Locator, checked: boolean) => control.setChecked(checked),
  /** Leaves the box holding exactly `text`. */
  fill: (box: Locator, text: string) => box.fill(text),
  pointAt: async (_control: Locator) => {},
};
