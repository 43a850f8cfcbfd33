// Git builds the trees that popask compares, in a temporary index and object store, so the repository is not written to.

import { copyFileSync, existsSync, mkdirSync, mkdtempSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { removePath } from "../../home/disk.ts";
import { digest } from "../../protocol/digest.ts";
import { bytesOf, type Git, gitIn, printed, type RunOptions } from "./run-git.ts";

export interface Entry {
  /** From the folder that is reviewed, as Latin-1. */
  path: string;
  /** Zeros for a file that is not there. */
  mode: string;
  id: string;
}

export class Scratch {
  /** Why a file's content is not in the trees, by its path. */
  readonly reasons = new Map<string, string>();

  private constructor(
    readonly git: Git,
    readonly folder: string,
    private readonly prefix: string,
    private readonly temporary: string,
  ) {}

  /** The index starts as a copy of the repository's. */
  static async use<T>(folder: string, options: RunOptions, action: (scratch: Scratch) => Promise<T>): Promise<T> {
    const places = ["rev-parse", "--git-path", "index", "--git-path", "objects", "--show-prefix"];
    const [index = "", objects = "", prefix = ""] = (await printed((await gitIn(folder, options))(places))).split("\n");
    const temporary = mkdtempSync(join(tmpdir(), "popask-git-"));
    const remove = () => removePath(temporary);
    process.once("exit", remove);
    try {
      const env = { GIT_INDEX_FILE: join(temporary, "index"), GIT_OBJECT_DIRECTORY: join(temporary, "objects") };
      mkdirSync(join(temporary, "objects", "info"), { recursive: true });
      writeFileSync(join(temporary, "objects", "info", "alternates"), `${resolve(folder, objects)}\n`);
      if (existsSync(resolve(folder, index))) copyIndex(resolve(folder, index), env.GIT_INDEX_FILE);
      const git = await gitIn(folder, { ...options, env });
      return await action(new Scratch(git, folder, Buffer.from(prefix).toString("latin1"), temporary));
    } finally {
      process.off("exit", remove);
      remove();
    }
  }

  /** Stores each text as it is, and returns their ids. */
  async store(texts: string[]): Promise<string[]> {
    if (texts.length === 0) return [];
    const paths = texts.map((text, index) => {
      const path = join(this.temporary, `text${index}`);
      writeFileSync(path, text);
      return `${path}\n`;
    });
    const ids = await printed(this.git(["hash-object", "-w", "--no-filters", "--stdin-paths"], paths.join("")));
    return ids.split("\n");
  }

  async put(entries: Entry[]): Promise<void> {
    const lines = entries.map(({ mode, id, path }) => `${mode} ${id}\t${this.prefix}${path}\0`);
    if (lines.length > 0) await this.git(["update-index", "-z", "--index-info"], bytesOf(lines.join("")));
  }

  /** Puts a few bytes in place of each file. They change when its `stamp` does. */
  async leaveOut(files: { path: string; stamp?: unknown }[], reason: string): Promise<void> {
    const ids = await this.store(files.map(({ path, stamp }) => digest([path, stamp])));
    await this.put(files.map(({ path }, index) => ({ path, mode: "100644", id: ids[index] ?? "" })));
    for (const { path } of files) this.reasons.set(path, reason);
  }

  writeTree(): Promise<string> {
    return printed(this.git(["write-tree", "--missing-ok"]));
  }

  /** The size of each object that git has. */
  async sizesOf(ids: string[]): Promise<Map<string, number>> {
    const output = await printed(this.git(["cat-file", "--batch-check"], ids.map((id) => `${id}\n`).join("")));
    return new Map([...output.matchAll(/^(\w+) blob (\d+)$/gm)].map(([, id = "", size]) => [id, Number(size)]));
  }
}

/** Git trusts a file's recorded size and time only if the index is newer, so the copy must not look newer than it is. */
function copyIndex(from: string, to: string): void {
  const seconds = Math.floor(statSync(from).mtimeMs / 1000);
  copyFileSync(from, to);
  utimesSync(to, seconds, seconds);
}
