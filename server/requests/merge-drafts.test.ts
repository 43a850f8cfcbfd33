import { expect, test } from "vitest";
import { mergeDrafts } from "./merge-drafts.ts";
import { testWorld } from "./test-world.js";

const draft = (more) => ({ comments: "", files: [], ...more });
const picks = (picked, otherText = "") => ({ picked, otherText });

test.each([
  [{ comments: "At the desk" }, { value: picks([1]) }, { comments: "At the desk", value: picks([1]) }],
  [{ comments: "Begun, and more" }, { comments: "Begun" }, { comments: "Begun, and more" }],
  [{ comments: "Desk\nPho" }, { comments: "Phone" }, { comments: "Desk\nPhone" }],
  [{ value: picks([-1], "Redis") }, { value: picks([0]) }, { value: picks([-1], "Redis") }],
  [{ files: [{ id: "a" }] }, { files: [{ id: "b" }, { id: "a" }] }, { files: [{ id: "a" }, { id: "b" }] }],
  [{ value: [{ text: "x" }, {}] }, { value: [{}, { text: "y" }] }, { value: [{ text: "x" }, { text: "y" }] }],
  [{ value: { edited: "one" } }, { value: { edited: "two" } }, { value: { edited: "one", discarded: "two" } }],
])("%j and the late %j make %j", (kept, late, merged) => {
  expect(mergeDrafts(draft(kept), draft(late))).toEqual(draft(merged));
});

test("a draft is merged only with another browser's that its own has not seen", () => {
  const world = testWorld();
  const { id } = world.connect().ask();
  const save = (browser, more) => world.services.people.saveDraft({ id, draft: draft(more) }, browser).draft;
  save("desk", { comments: "A typo" });
  const atDesk = save("desk", { comments: "At the desk" });
  expect(atDesk.comments).toBe("At the desk");
  expect(save("phone", { ...atDesk, comments: "Rewritten" }).comments).toBe("Rewritten");
  expect(save("desk", { ...atDesk, comments: "Late" }).comments).toBe("Rewritten\nLate");
  const merged = save("desk", { ...atDesk, comments: "Later" });
  expect(merged.comments).toBe("Rewritten\nLater");
  expect(save("desk", { ...merged, comments: "Tidied" }).comments).toBe("Tidied");
});
