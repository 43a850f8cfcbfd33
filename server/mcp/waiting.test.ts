import { expect, test } from "vitest";
import { nextStep } from "./next-step.ts";

test("after half an hour with no sign of the person, the agent is told to stop waiting", () => {
  const next = (minutes) =>
    nextStep({ result: { reason: "still_waiting" }, quietFor: minutes * 60_000 }, { resume: "call await_decision" });
  expect(next(29)).toBe("Nothing is decided yet: call await_decision.");
  expect(next(30)).toMatch(/end your turn\.$/);
  expect(next(30)).not.toContain("await_decision");
});
