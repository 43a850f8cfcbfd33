import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { saveEdits } from "../../server/requests/merge-drafts.ts";
import { DraftKeeper } from "./drafts.ts";

beforeEach(() => vi.useFakeTimers({ toFake: ["Date"] }));
afterEach(() => vi.useRealTimers());

const overWire = (value) => (value === undefined ? undefined : JSON.parse(JSON.stringify(value)));
const questions = ["Branch", "Replicas", "Stage", "Steps"].map((question) => ({ question }));

/** A hub with one form, and browsers whose network the test controls. */
function setUp(kind = "form") {
  let stored = { comments: "", files: [] };
  const browsers = [];
  const store = { readDraft: () => overWire(stored), saveDraft: (_id, draft) => (stored = overWire(draft)) };
  const requests = { get: () => ({ request: { spec: { kind, questions } } }), find() {} };

  function addBrowser(name, storage) {
    const calls = [];
    const host = {
      saveEdits: (_id, edits) => new Promise((resolve) => calls.push({ edits: overWire(edits), resolve })),
      readLocalEdits: () => overWire(storage),
      writeLocalEdits: (_id, edits) => (storage = overWire(edits)),
    };
    const saved = (_id, draft) => {
      for (const other of browsers) if (other !== browser && other.online) other.keeper.receive(overWire(draft));
    };
    const reachHub = ({ edits }) => overWire(saveEdits({ requests, store, saved }, { id: "r", edits }, name));
    const browser = {
      online: true,
      keeper: new DraftKeeper("r", host),
      storage: () => storage,
      shown: () => browser.keeper.draft.value,
      change(change) {
        vi.setSystemTime(Date.now() + 1000);
        browser.keeper.change(change(browser.shown()));
      },
      goOffline: () => (browser.online = false),
      /** The hub saves the call under way, and the network fails before its reply. */
      loseReply() {
        if (calls[0]) reachHub(calls[0]);
        browser.online = false;
      },
      reload() {
        calls.length = 0;
        browser.online = true;
        browser.keeper = new DraftKeeper("r", host);
        browser.keeper.load(overWire(stored));
      },
      async sync() {
        browser.online = true;
        for (let call = calls.shift(); call; call = calls.shift()) {
          call.resolve(reachHub(call));
          await new Promise(setImmediate);
        }
        browser.keeper.receive(overWire(stored));
      },
    };
    browsers.push(browser);
    return browser;
  }
  return { addBrowser, stored: () => stored };
}

const withEntry = (index, entry) => (draft) => ({
  value: questions.map((_question, place) => (place === index ? entry : (draft.value?.[place] ?? null))),
});
const picked = (...indices) => ({ picks: { picked: indices, otherText: "" } });

test("a phone's offline edits stand beside the desktop's comment, and a removed file stays removed", async () => {
  const { addBrowser } = setUp();
  const [desk, phone] = [addBrowser("desk"), addBrowser("phone")];
  desk.change(() => ({ value: [{ text: "main" }, { text: "3" }, picked(0), picked(0)], files: [{ id: "log" }] }));
  await desk.sync();
  phone.goOffline();
  const value = [{ text: "release" }, { text: "5" }, picked(1), picked(0, 1)];
  phone.change(() => ({ value }));
  desk.change(() => ({ comments: "Mind the freeze", files: [] }));
  await desk.sync();
  await phone.sync();
  for (const browser of [desk, phone]) {
    expect(browser.shown()).toMatchObject({ value, comments: "Mind the freeze", files: [] });
    expect(browser.shown().replaced).toBeUndefined();
  }
});

test("an edit that follows another stands, though its device's clock is behind", async () => {
  const { addBrowser, stored } = setUp();
  const [desk, phone] = [addBrowser("desk"), addBrowser("phone")];
  desk.change(() => ({ comments: "First" }));
  await desk.sync();
  vi.setSystemTime(Date.now() - 3_600_000);
  phone.change(() => ({ comments: "Second" }));
  await phone.sync();
  expect(stored().comments).toBe("Second");
});

test("a whole draft that the last release left unsaved in a browser is saved", async () => {
  const { addBrowser, stored } = setUp();
  const left = { comments: "Typed before the upgrade", files: [], value: [null, { text: "5" }] };
  await addBrowser("desk", { ...left, saved: { number: 1 } }).sync();
  expect(stored()).toMatchObject(left);
});

const withNote = (id, comment) => (draft) => {
  const others = (draft.value?.notes ?? []).filter((note) => note.id !== id);
  return { value: { ...draft.value, notes: comment ? [...others, { id, comment }] : others } };
};
const noteField = (id) => ({
  write: (words) => withNote(id, words),
  read: (draft) => draft.value?.notes?.find((note) => note.id === id)?.comment,
});
const entryField = (index) => ({
  write: (words) => withEntry(index, words ? { text: words } : null),
  read: (draft) => draft.value?.[index]?.text,
});
const commentField = { write: (words) => () => ({ comments: words }), read: (draft) => draft.comments };
const fileField = {
  hasNoWords: true,
  write: (name) => () => ({ files: name ? [{ id: "log", name }] : [] }),
  read: (draft) => draft.files[0]?.name,
};
const FIELDS = {
  form: [commentField, fileField, entryField(0), entryField(3)],
  approval: [commentField, fileField, noteField("a"), noteField("b")],
};

const steps = fc.array(
  fc.record({
    who: fc.nat(1),
    does: fc.constantFrom("write", "write", "write", "empty", "sync", "sync", "goOffline", "loseReply", "reload"),
    field: fc.nat(3),
  }),
  { maxLength: 60, size: "max" },
);

test.each(Object.keys(FIELDS))(
  "two browsers that go offline at random end with the last edit of each field, and lose no words: %s",
  (kind) =>
    fc.assert(
      fc.asyncProperty(steps, async (script) => {
        const { addBrowser, stored } = setUp(kind);
        const browsers = [addBrowser("desk"), addBrowser("phone")];
        const lastWritten = new Map();
        // Words leave this set only when a person who has them on screen types over them.
        const owed = new Set();
        for (const [number, { who, does, field: index }] of script.entries()) {
          const [browser, field] = [browsers[who], FIELDS[kind][index]];
          if (does !== "write" && does !== "empty") {
            await browser[does]();
            continue;
          }
          const [before, words] = [field.read(browser.shown()) ?? "", does === "write" ? `<${number}>` : ""];
          if (words === before) continue;
          browser.change(field.write(words));
          lastWritten.set(field, words);
          owed.delete(before);
          if (words && !field.hasNoWords) owed.add(words);
        }
        for (const browser of browsers) await browser.sync();

        for (const draft of [stored(), ...browsers.map((browser) => browser.shown())]) {
          const standing = FIELDS[kind].map((field) => field.read(draft) ?? "");
          expect(standing).toEqual(FIELDS[kind].map((field) => lastWritten.get(field) ?? ""));
          const kept = [...standing, ...(draft.replaced ?? []).map(({ text }) => text)];
          expect(kept).toEqual(expect.arrayContaining([...owed]));
        }
        for (const browser of browsers) expect(browser.storage()).toBeUndefined();
      }),
      { numRuns: 300 },
    ),
);
