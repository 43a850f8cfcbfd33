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

test("a message that reaches a restarted hub before its agent waits for that agent, but not for ever", async () => {
  const world = testWorld();
  for (const id of ["back", "gone"]) world.connect(id).list();
  world.restart();
  const [toBack, toGone] = ["back", "gone"].map((agent) =>
    world.services.people.messageOnceKnown({ agent, id: agent, text: "Use port 81", files: [] }),
  );
  const back = world.connect("back");
  back.list();
  await toBack;
  expect(messagesOf(back)).toEqual(["Use port 81"]);
  world.clock.advance(3000);
  await expect(toGone).rejects.toThrow("That agent has gone.");
});
