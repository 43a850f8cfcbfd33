import { expect, test } from "vitest";
import { testWorld } from "./test-world.js";

const messagesOf = (agent) => (agent.list().replied.result.updates ?? []).map(({ text }) => text);

test("only what was passed on goes to the next agent, in the same project, also after a restart", () => {
  const world = testWorld();
  const gone = world.connect("gone");
  gone.list();
  for (const text of ["Passed on", "Left"]) world.message("gone", text);
  gone.leave();
  world.services.mailboxes.passOn("gone", world.services.mailboxes.queued("gone")[0].id);
  world.restart();
  world.connect("script", { role: "script" }).ask();
  expect(messagesOf(world.connect("stranger", { project: "/other" }))).toEqual([]);
  expect(messagesOf(world.connect("next"))).toEqual(["Passed on"]);
  expect(messagesOf(world.connect("third"))).toEqual([]);
  expect(world.services.mailboxes.queued("gone")).toMatchObject([{ text: "Left" }]);
});
