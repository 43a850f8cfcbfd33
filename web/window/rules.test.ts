import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cardToShow, reasonToStay } from "./rules.ts";

const open = (id, more) => ({
  ...{ id, kind: "choice", agent: { id: "a1" }, status: "pending" },
  ...{ state: "awaited", ...more },
});
const leftBehind = (id) => open(id, { state: "abandoned" });
const delivered = (id, more) => open(id, { status: "answered", state: "delivered", ...more });
const failed = (id, reported) => delivered(id, { status: "approved", reported, failureUnseen: true });

/** The first request is on show, unless `more` says otherwise. */
const state = (requests, more) => ({
  ...{ requests, shown: { summary: requests[0] }, unloadable: [], presentAgents: ["a1"], inUse: false },
  ...more,
});

describe("which card shows", () => {
  test("an empty window takes the oldest request that an agent waits on", () => {
    expect(cardToShow(state([leftBehind("old"), open("a"), open("b")], { shown: undefined }))).toBe("a");
  });

  test("the list of agents gives way only to a request that came after it", () => {
    const onList = { shown: undefined, setAside: ["a"] };
    expect(cardToShow(state([open("a"), open("turn", { turn: {} })], onList))).toBeUndefined();
    expect(cardToShow(state([open("a"), open("b")], onList))).toBe("b");
  });

  test("a window takes the request that it was opened for", () => {
    expect(cardToShow(state([open("a"), open("b")], { shown: undefined, expected: "b" }))).toBe("b");
  });

  test("an untouched card gives way only to a more urgent one", () => {
    expect(cardToShow(state([leftBehind("a"), open("b")]))).toBe("b");
    expect(cardToShow(state([open("a"), open("b")], { shown: { summary: open("b") } }))).toBe("b");
  });

  test("a settled card gives way only to a request whose agent is still there", () => {
    expect(cardToShow(state([delivered("a"), open("b", { state: "unawaited" })]))).toBe("b");
    expect(cardToShow(state([delivered("a"), leftBehind("b")]))).toBe("a");
  });

  test.each(["touched", "busy"])("a card that is %s stays", (how) => {
    const shown = { summary: leftBehind("a"), [how]: true };
    expect(cardToShow(state([shown.summary, open("b")], { shown }))).toBe("a");
  });

  test("a touched card gives way to its replacement, and to the person's choice", () => {
    const shown = { summary: open("a", { replacedBy: "b" }), touched: true };
    expect(cardToShow(state([], { shown }))).toBe("b");
    expect(cardToShow(state([], { shown, asked: "c" }))).toBe("c");
  });

  test("a card that could not be loaded is passed over", () => {
    expect(cardToShow(state([delivered("a"), open("b"), open("c")], { unloadable: ["b"] }))).toBe("c");
  });

  test.each(["execute_failed", "overruled"])("a report of %s comes up, and stays when another comes", (reported) => {
    const requests = [delivered("a"), failed("b", reported), failed("c", reported)];
    expect(cardToShow(state(requests))).toBe("b");
    expect(cardToShow(state(requests, { shown: { summary: requests[2] } }))).toBe("c");
  });

  test("a card that has come up by itself never calls for another", () => {
    const makers = [open, leftBehind, delivered, (id) => failed(id, "overruled"), (id) => failed(id, "execute_failed")];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...makers), { minLength: 1 }), (drawn) => {
        const requests = drawn.map((make, index) => make(`r${index}`));
        const id = cardToShow(state(requests));
        const summary = requests.find((each) => each.id === id);
        expect(cardToShow(state(requests, { shown: { summary } }))).toBe(id);
      }),
    );
  });
});

describe("when the window closes", () => {
  const saved = (id, more) => delivered(id, { state: "saved", ...more });
  const feedback = (id, continues) => delivered(id, { kind: "feedback", continues });

  test.each([
    ["a delivered answer", state([delivered("a")])],
    ["an approval with no report yet", state([delivered("a", { status: "approved" })])],
    ["a stopped turn that is not on show", state([delivered("a"), open("b", { turn: {} })])],
    ["an answer that cannot wake its agent", state([saved("a")], { agentsPastWaking: ["a1"] })],
    ["a request whose agent has gone", state([leftBehind("a")])],
    ["an earlier answer whose agent has gone", state([delivered("a"), saved("b", { state: "uncollected" })])],
    ["feedback whose exchange has ended", state([feedback("a", true), feedback("b", false)])],
    ["feedback whose agent has gone", state([feedback("a", true)], { presentAgents: [] })],
  ])("it does not stay for %s", (_name, given) => {
    expect(reasonToStay(given)).toBeUndefined();
  });

  test.each([
    ["open request", state([delivered("a"), open("b", { state: "unawaited" })])],
    ["undelivered answer", state([saved("a", { state: "uncollected" })])],
    ["feedback round", state([feedback("a", true)])],
    ["failure", state([delivered("a"), failed("b", "overruled")])],
    ["failure", state([delivered("a", { reported: "execute_failed" })])],
    ["in use", state([delivered("a")], { inUse: true })],
    ["in use", state([], { shown: { summary: leftBehind("a"), touched: true } })],
  ])("it stays with the reason: %s", (reason, given) => {
    expect(reasonToStay(given)).toBe(reason);
  });
});
