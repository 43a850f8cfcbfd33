import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { toDesktopSchema } from "../protocol/link.ts";
import { wallClock } from "../requests/clock.ts";
import { FarWindows } from "./far-windows.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function desktopWith({ mode = "auto", idleTime = async () => 60_000 } = {}) {
  const [sent, opened, notices] = [[], [], []];
  const windows = new FarWindows({
    name: "devbox",
    clock: wallClock,
    desktop: { mode, permissionDelay: 5000, idleTime, notify: async (notice) => void notices.push(notice) },
    send: (message) => sent.push(message),
    open: async (id) => opened.push(id) > 0,
  });
  async function wish(id, origin = "agent") {
    windows.receive({ type: "may_open", id, origin });
    await vi.advanceTimersByTimeAsync(0);
  }
  return { windows, sent, opened, notices, wish, verdicts: () => sent.flatMap(({ verdict }) => verdict ?? []) };
}

test("a window waits for a pause in typing, and the far hub hears no times", async () => {
  const typingEnds = Date.now() + 6000;
  const { wish, sent } = desktopWith({ idleTime: async () => Math.max(0, Date.now() - typingEnds) });
  await wish("a");
  await vi.advanceTimersByTimeAsync(7000);
  expect(sent).toEqual([{ type: "verdict", id: "a", verdict: "notify" }]);
  await vi.advanceTimersByTimeAsync(1000);
  expect(sent.slice(1)).toEqual([{ type: "verdict", id: "a", verdict: "open" }]);
});

test("under quiet, a prompt that blocks its terminal goes back and a question notifies", async () => {
  const { wish, verdicts } = desktopWith({ mode: "quiet" });
  await wish("a", "prompt_blocking_terminal");
  await wish("b");
  expect(verdicts()).toEqual(["give_back", "notify"]);
});

test("each window needs leave of its own", async () => {
  const { windows, wish, opened } = desktopWith();
  windows.receive({ type: "open", id: "unasked" });
  await wish("a");
  for (const id of ["a", "again"]) windows.receive({ type: "open", id });
  expect(opened).toEqual(["a"]);
});

test("windows stop after five that the person did not touch, until they touch one", async () => {
  const { windows, wish, opened } = desktopWith();
  const ask = (id) => wish(id).then(() => windows.receive({ type: "open", id }));
  for (const id of "abcdefg") await ask(id);
  expect(opened.join("")).toBe("abcde");
  windows.notePerson();
  await ask("h");
  expect(opened.at(-1)).toBe("h");
});

test("notifications name the machine, keep a gap and keep to the pause", () => {
  const { windows, notices } = desktopWith();
  for (const title of ["First", "Too soon"]) windows.receive({ type: "notify", title, body: "" });
  windows.pauseUntil(Infinity);
  vi.advanceTimersByTime(60_000);
  windows.receive({ type: "notify", title: "Paused", body: "" });
  expect(notices).toEqual([{ title: "devbox: First", body: "" }]);
});

test.each([
  { type: "may_open", id: "a", origin: "person" },
  { type: "open", id: "a&ticket=b" },
])("a far hub cannot say %j", (message) => {
  expect(toDesktopSchema.safeParse(message).success).toBe(false);
});
