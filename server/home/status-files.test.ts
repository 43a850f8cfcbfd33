import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { newSession } from "../protocol/session.ts";
import { removePath } from "./disk.ts";
import { readWaiting } from "./hub-news.ts";
import { liveSessions, saveSession } from "./sessions.ts";

const { pid } = process;

function newHome() {
  const home = mkdtempSync(join(tmpdir(), "popask-unit-"));
  onTestFinished(() => removePath(home));
  return home;
}

test.each([{ label: undefined }, { label: "" }, { project: null }])(
  "a session's file with %o is left out, and the other sessions are read",
  (damage) => {
    const home = newHome();
    const session = newSession({ id: "h1", hostId: "s1", label: "Codex", project: "/shop", pid }, Date.now());
    saveSession(home, session);
    saveSession(home, { ...session, id: "h2", ...damage });
    expect(liveSessions(home)).toEqual([session]);
  },
);

test.each([{ pending: 2 }, { pending: "n/a", since: {} }])(
  "a waiting.json with %o says that nobody waits",
  (waiting) => {
    const home = newHome();
    writeFileSync(join(home, "waiting.json"), JSON.stringify({ ...waiting, pid }));
    expect(readWaiting(home)).toEqual({ pending: 0, since: {} });
  },
);
