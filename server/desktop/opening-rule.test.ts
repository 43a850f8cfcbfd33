import { expect, test } from "vitest";
import { decideOpening, originOf } from "./opening-rule.ts";

const usual = {
  mode: "auto",
  permissionDelay: 5000,
  origin: "agent",
  now: 100_000,
  wantedSince: 100_000,
  pausedUntil: 0,
};
const OPEN = { action: "open" };
const GIVE_BACK = { action: "give_back" };
const hold = (until, notify = false) => ({ action: "hold", until, notify });
const permission = { origin: "permission_also_in_terminal" };
const blocking = { origin: "prompt_blocking_terminal" };

test.each([
  ["the idle time is read first", {}, { action: "read_idle_time" }],
  ["an idle person gets the window", { idleFor: 1500 }, OPEN],
  ["so does one whose idle time cannot be read", { idleFor: "unknown" }, OPEN],
  ["a typing person is looked at again when their pause could be complete", { idleFor: 400 }, hold(101_100)],
  ["three seconds of typing give no notification", { idleFor: 0, now: 103_000 }, hold(104_500)],
  ["four seconds do", { idleFor: 0, now: 104_000 }, hold(105_500, true)],
  ["mode now reads no idle time", { mode: "now" }, OPEN],
  ["mode quiet only notifies", { mode: "quiet", idleFor: 60_000 }, hold(Infinity, true)],
  ["a pause holds even mode now", { mode: "now", pausedUntil: 200_000 }, hold(200_000)],
  ["a pause gives no notification in mode quiet", { mode: "quiet", pausedUntil: Infinity }, hold(Infinity)],
  ["typing popask resume gives no notification", { wantedSince: 0, pausedUntil: 99_900, idleFor: 50 }, hold(101_450)],
  ["what the person started opens during a pause", { origin: "person", mode: "quiet", pausedUntil: Infinity }, OPEN],
  ["a permission that the terminal shows waits", { ...permission, mode: "now" }, hold(105_000)],
  ["and then opens", { ...permission, now: 105_000, idleFor: 5000 }, OPEN],
  ["and notifies no sooner in mode quiet", { ...permission, mode: "quiet" }, hold(105_000)],
  ["a blocking prompt has no delay", { ...blocking, idleFor: 2000 }, OPEN],
  ["it waits out a pause that has begun", { ...blocking, idleFor: 1000 }, hold(100_500)],
  ["it goes back to someone who types on", { ...blocking, now: 100_500, idleFor: 100 }, GIVE_BACK],
  ["it goes back during a pause", { ...blocking, pausedUntil: Infinity }, GIVE_BACK],
  ["it goes back in mode quiet", { ...blocking, mode: "quiet" }, GIVE_BACK],
])("%s", (_claim, situation, opening) => {
  expect(decideOpening({ ...usual, ...situation })).toEqual(opening);
});

test("a host's prompt never counts as started by the person", () => {
  expect(originOf(true, { topic: "question", inTerminal: true })).toBe("agent");
});
