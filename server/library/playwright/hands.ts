import type { Locator } from "playwright-core";

/** How the page object works a control: at once for a test, or as a person would for a recording. */
export interface Hands {
  click(control: Locator, options?: { shift?: boolean }): Promise<void>;
  setChecked(control: Locator, checked: boolean): Promise<void>;
  /** Leaves the box holding exactly `text`. */
  fill(box: Locator, text: string): Promise<void>;
  pointAt(control: Locator): Promise<void>;
}

export const instantHands: Hands = {
  click: (control, { shift } = {}) => control.click({ modifiers: shift ? ["Shift"] : [] }),
  setChecked: (control, checked) => control.setChecked(checked),
  fill: (box, text) => box.fill(text),
  pointAt: async () => {},
};
