import { expect, test } from "vitest";
import { transcriptOf } from "./transcript.ts";

test("a review's transcript has its diff, and not the whole files that are kept beside it", () => {
  const snapshot = { files: [{ path: "a.ts", text: "every line" }] };
  const spec = { kind: "approval", title: "Merge?", preview: { format: "diff", body: "+one line" }, snapshot };
  const transcript = transcriptOf({ request: { spec }, progress: { thread: [] } });
  expect(transcript).toContain("+one line");
  expect(transcript).not.toContain("every line");
});

test("an approval that the terminal overruled is copied as too late, and not as a failure of its command", () => {
  const spec = { kind: "approval", title: "Run?", preview: { format: "text", body: "make" } };
  const progress = { thread: [], report: { status: "overruled", why: "terminal_first" } };
  const transcript = transcriptOf({ request: { spec }, outcome: { status: "approved" }, progress });
  expect(transcript).toContain("\nToo late: The terminal seems");
});
