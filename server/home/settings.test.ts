import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { readSettings } from "./settings.ts";

const home = mkdtempSync(join(tmpdir(), "popask-settings-"));
afterAll(() => rmSync(home, { recursive: true }));

function read(env, config = {}) {
  writeFileSync(join(home, "config.json"), JSON.stringify(config));
  return readSettings({ POPASK_HOME: home, ...env });
}

test("the environment wins over config.json, unless its value is blank", () => {
  const settings = read({ POPASK_PORT: "81", POPASK_WAIT_SECONDS: " " }, { port: 80, waitSeconds: 0, window: null });
  expect(settings).toEqual({ home, warnings: [], port: 81, waitSeconds: 0 });
});

test.each([
  ["POPASK_BROWSER", "terminal", { asksInTerminal: true }],
  ["POPASK_WINDOW", " Quiet", { window: "quiet" }],
  ["POPASK_TOOLS", "ask_user_popup, inbox_status", { tools: ["ask_user", "inbox_status"] }],
  ["POPASK_KEEP_DAYS", "0", { keepDays: 0 }],
  ["POPASK_PUBLIC_URL", "https://Box.example:8443/", { publicUrl: "https://box.example:8443" }],
])("%s=%s is read", (name, value, expected) => {
  expect(read({ [name]: value })).toEqual({ home, warnings: [], ...expected });
});

test.each([
  ["POPASK_PORT", "65536"],
  ["POPASK_WAIT_SECONDS", "-1"],
  ["POPASK_KEEP_DAYS", "1.5"],
  ["POPASK_TOOLS", ","],
  ["POPASK_TOOLS", "ask_user,ask"],
  ["POPASK_PUBLIC_URL", "http://box.example"],
  ["POPASK_PUBLIC_URL", "https://box.example/popask/"],
  ["POPASK_PUBLIC_URL", "https://me@box.example"],
])("%s=%s is refused by name and value", (name, value) => {
  expect(() => read({ [name]: value })).toThrow(new RegExp(`^${name} must be .*, not "${value}"`));
});

test("the error for a wrong topic does not repeat it, since it is a secret", () => {
  expect(() => read({ POPASK_NOTIFY_URL: "ntfy.example/my-topic" })).toThrow(
    /^POPASK_NOTIFY_URL must be the whole address of a topic, from https:\/\/\.$/,
  );
});
