import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, vi } from "vitest";

/** The folder around the project, and the project. Both are new for each test. */
export let outside;
export let project;

export const git = (...args) =>
  execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], {
    cwd: project,
    stdio: "pipe",
  }).toString();

export function write(name, content) {
  fs.mkdirSync(dirname(join(project, name)), { recursive: true });
  fs.writeFileSync(join(project, name), content);
}

export function commit(files = {}) {
  for (const [name, content] of Object.entries(files)) write(name, content);
  git("add", "-A");
  git("commit", "--allow-empty", "-m", "Change\n\n- a point");
}

/** Gives each test of the calling file an empty git repository. */
export function useRepository() {
  beforeEach(() => {
    outside = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "popask-test-")));
    project = join(outside, "project");
    fs.mkdirSync(project);
    fs.writeFileSync(join(outside, "secret"), "hidden words");
    vi.stubEnv("GIT_CONFIG_GLOBAL", join(outside, "no-config"));
    git("init", "-b", "main");
  });

  afterEach(() => {
    vi.unstubAllEnvs();
    fs.rmSync(outside, { recursive: true });
  });
}
