import { expect, test } from "vitest";
import { saveEdits } from "./merge-drafts.ts";
import { choiceSpec, testWorld } from "./test-world.js";

const picks = (picked, otherText = "") => ({ picked, otherText });

function setUp() {
  const world = testWorld();
  const agent = world.connect();
  const { id } = agent.ask();
  const needs = { requests: world.services.requests, store: world.store, saved() {} };
  const save = (browser, field, content, at, seen) =>
    saveEdits(needs, { id, edits: [{ field, content, at, seen }] }, browser);
  return { world, agent, id, save };
}

const replacedIn = ({ replaced = [] }) => replaced.map(({ text }) => text);

test("an edit of words that the browser has seen replaces them without a trace", () => {
  const { save } = setUp();
  save("desk", "comments", "A typo", 1);
  const draft = save("phone", "comments", "Mended", 2, 1);
  expect(draft.comments).toBe("Mended");
  expect(replacedIn(draft)).toEqual([]);
});

test("a browser does not conflict with its own edit, whose reply it missed", () => {
  const { save } = setUp();
  save("desk", "comments", "A typo", 1);
  expect(replacedIn(save("desk", "comments", "Mended", 2))).toEqual([]);
});

test("of words that lose key by key, only the longest are kept", () => {
  const { save } = setUp();
  save("desk", "comments", "At the desk", 10);
  save("phone", "comments", "On the", 1);
  save("phone", "comments", "On the train", 2);
  expect(replacedIn(save("phone", "comments", "On the", 1))).toEqual(["On the train"]);
});

test("Other's text is kept when another device's later pick takes its place", () => {
  const { save } = setUp();
  save("desk", "value", picks([-1], "Redis"), 1);
  expect(save("phone", "value", picks([0]), 2)).toMatchObject({ value: picks([0]), replaced: [{ text: "Redis" }] });
});

test("a late edit of a replaced card reaches its successor, and touches no other field there", () => {
  const { world, agent, id, save } = setUp();
  save("desk", "comments", "Before", 1);
  const next = agent.ask({ ...choiceSpec(), options: [{ label: "C" }, { label: "A" }, { label: "B" }] });
  const { requests } = world.services;
  requests.settle(requests.get(id), { status: "withdrawn", replacedBy: next.id });
  world.store.saveDraft(next.id, { comments: "After", files: [] });
  save("phone", "value", picks([2]), 2);
  expect(world.store.readDraft(next.id)).toMatchObject({ comments: "After", value: picks([0]) });
});

test("an edit that would make the draft unreadable is refused", () => {
  const { world, id, save } = setUp();
  expect(() => save("desk", "comments", 5, 1)).toThrow("That is no draft.");
  expect(world.store.readDraft(id)).toBeUndefined();
});
