import { setTimeout as delay } from "node:timers/promises";
import type { Locator, Page } from "playwright-core";
import { type Hands, instantHands } from "./hands.ts";

/** Milliseconds, at a pace of 1. */
const TIMES = { scroll: 450, shortestMove: 280, beforeClick: 180, afterClick: 380, key: 55, afterTyping: 450 };
const FRAME = 16;
/** Nobody types more than this for a camera. They paste it. */
const LONGEST_TYPED = 300;

interface Point {
  x: number;
  y: number;
}

/** Runs in the page. A recording shows no real pointer, so this draws one, as a popover to stay above dialogs. */
function drawPointer({ x, y }: Point): void {
  let pointer = document.getElementById("popask-pointer");
  if (!pointer) {
    pointer = Object.assign(document.createElement("div"), { id: "popask-pointer", popover: "manual" });
    pointer.setAttribute("aria-hidden", "true");
    pointer.style.cssText =
      "position:fixed;inset:0 auto auto 0;margin:0;padding:0;border:0;background:none;overflow:visible;" +
      "pointer-events:none;filter:drop-shadow(0 0 1px #fff) drop-shadow(0 0 1px #fff) drop-shadow(0 1px 2px #0008)";
    pointer.appendChild(document.createElement("div")).style.cssText =
      "width:15px;height:23px;background:#111;clip-path:polygon(0 0,100% 62%,58% 63%,80% 95%,64% 100%,42% 68%,0 88%)";
    document.documentElement.append(pointer);
  }
  pointer.hidePopover();
  pointer.showPopover();
  pointer.style.translate = `${x}px ${y}px`;
}

/** Runs in the page. Returns whether it had to scroll. */
function scrollTo(element: Element): boolean {
  const { x, y, width, height } = element.getBoundingClientRect();
  const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
  if (element.contains(onTop) || onTop?.contains(element)) return false;
  element.scrollIntoView({ behavior: "smooth", block: "center" });
  return true;
}

/** The part of `before` that must be retyped to get `after`, so that a small edit looks like one. */
function changedPart(before: string, after: string) {
  const [old, wanted] = [[...before], [...after]];
  const shorter = Math.min(old.length, wanted.length);
  let head = 0;
  while (head < shorter && old[head] === wanted[head]) head++;
  let tail = 0;
  while (head + tail < shorter && old.at(-1 - tail) === wanted.at(-1 - tail)) tail++;
  const start = old.slice(0, head).join("").length;
  const end = old.slice(0, old.length - tail).join("").length;
  return { start, end, typed: wanted.slice(head, wanted.length - tail) };
}

const easeInOut = (progress: number) => (1 - Math.cos(Math.PI * progress)) / 2;

/** Moves a visible pointer to each control, and types key by key. */
export class PacedHands implements Hands {
  private position?: Point;

  constructor(
    private readonly page: Page,
    private readonly pace: number,
  ) {}

  async pointAt(control: Locator): Promise<void> {
    await control.waitFor();
    if (await control.evaluate(scrollTo)) await delay(TIMES.scroll);
    const box = await control.boundingBox();
    if (box) await this.moveTo({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
    await this.pause(TIMES.beforeClick);
  }

  async click(control: Locator, options?: { shift?: boolean }): Promise<void> {
    await this.pointAt(control);
    await instantHands.click(control, options);
    await this.pause(TIMES.afterClick);
  }

  async setChecked(control: Locator, checked: boolean): Promise<void> {
    if ((await control.isChecked()) !== checked) await this.click(control);
  }

  async fill(box: Locator, text: string): Promise<void> {
    const { keyboard } = this.page;
    await this.click(box);
    const { start, end, typed } = changedPart(await box.inputValue(), text);
    await box.evaluate((input: HTMLInputElement, range) => input.setSelectionRange(...range), [start, end] as const);
    if (end > start) {
      await this.pause(TIMES.afterTyping);
      await keyboard.press("Backspace");
    }
    if (typed.length > LONGEST_TYPED) await keyboard.insertText(typed.join(""));
    else for (const character of typed) await this.type(character);
    await this.pause(TIMES.afterTyping);
  }

  private async type(character: string): Promise<void> {
    // As keys, Enter and Tab could leave the box.
    await (/[\n\t]/.test(character) ? this.page.keyboard.insertText(character) : this.page.keyboard.type(character));
    await this.pause(TIMES.key * (character === " " ? 1.6 : 0.6 + Math.random() * 0.8));
  }

  private async moveTo(target: Point): Promise<void> {
    const from = this.position ?? { x: target.x + 160, y: target.y + 120 };
    const duration = (TIMES.shortestMove + Math.hypot(target.x - from.x, target.y - from.y) / 2) / this.pace;
    const startedAt = Date.now();
    for (let progress = 0; progress < 1; await delay(FRAME)) {
      progress = Math.min(1, (Date.now() - startedAt) / duration);
      const part = easeInOut(progress);
      this.position = { x: from.x + (target.x - from.x) * part, y: from.y + (target.y - from.y) * part };
      await this.page.mouse.move(this.position.x, this.position.y);
      await this.page.evaluate(drawPointer, this.position);
    }
  }

  private pause(time: number): Promise<void> {
    return delay(time / this.pace);
  }
}
