import { expect, test } from "vitest";
import { SECOND } from "../protocol/limits.ts";
import { testWorld } from "./test-world.js";

const approval = (body) => ({ kind: "approval", title: "Run?", preview: { format: "text", body } });

test("an approval expires while the hub is down", () => {
  const world = testWorld();
  const { id } = world.connect().ask(approval("make"), { openFor: 5 * SECOND, blocks: false });
  world.clock.sleep(6 * SECOND);
  world.restart();
  expect(world.connect().wait(id, { blocks: false }).replied.result.status).toBe("expired");
});

function keyedWorld() {
  const world = testWorld();
  const agent = world.connect();
  return { world, agent, ask: (body) => agent.ask(approval(body), { key: "deploy-7", blocks: false }) };
}

test("an idempotency key is one request for one content", () => {
  const { ask } = keyedWorld();
  const { id } = ask("deploy 7");
  expect(ask("deploy 7").id).toBe(id);
  expect(() => ask("deploy 8")).toThrow("idempotency_key was already used");
});

test("asking by key after the action has run gives the decision and its report", () => {
  const { world, agent, ask } = keyedWorld();
  const { id } = ask("deploy 7");
  world.answer(id, { approve: true });
  world.confirm(agent.wait(id));
  agent.report(id, "executed");
  expect(ask("deploy 7").replied.result).toMatchObject({ id, status: "approved", reported: "executed" });
});
