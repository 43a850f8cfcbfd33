import { execFile } from "node:child_process";
import { devNull } from "node:os";
import { dirname } from "node:path";
import { InputError } from "../../protocol/errors.ts";
import { limits, MEGABYTE, SECOND } from "../../protocol/limits.ts";

const LONGEST_RUN = 20 * SECOND;

const ENVIRONMENT = {
  LC_ALL: "C",
  GIT_OPTIONAL_LOCKS: "0",
  // A partial clone would fetch what it lacks, through whatever program its remote names.
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "none",
};

const SETTINGS = ["core.fsmonitor=", `core.hooksPath=${devNull}`, "core.quotePath=false"];

/** Git ran, and said no. */
export class GitError extends InputError {}

export function tooLarge(): InputError {
  return new InputError(
    `The changes are too large to review: over ${limits.diffBytes / MEGABYTE} MB. Stage a part, or name a smaller range.`,
  );
}

export type Git = (...args: string[]) => Promise<Buffer>;

function run(directory: string, settings: string[], args: string[]): Promise<Buffer> {
  const options = {
    // Windows looks for a program in the working folder first, so that must not be the repository.
    cwd: dirname(process.execPath),
    env: { ...process.env, ...ENVIRONMENT, GIT_CONFIG: undefined },
    encoding: "buffer" as const,
    maxBuffer: limits.diffBytes,
    timeout: LONGEST_RUN,
    windowsHide: true,
  };
  const words = ["--no-pager", "-C", directory, ...settings.flatMap((setting) => ["-c", setting]), ...args];
  return new Promise((resolve, reject) => {
    const child = execFile("git", words, options, (error, stdout, stderr) => {
      if (!error) resolve(stdout);
      else if (error.code === "ENOENT") reject(new InputError("git is not installed, or is not on popask's PATH."));
      else if (error.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") reject(tooLarge());
      else if (error.killed) reject(new Error(`git did not finish in ${LONGEST_RUN / SECOND} seconds.`));
      else reject(new GitError(`git failed: ${stderr.toString().trim() || error.message}`));
    });
    child.stdin?.end();
  });
}

/** A way to run git in a folder such that no program that the repository configures is started. */
export async function gitIn(directory: string): Promise<Git> {
  const names = (await run(directory, SETTINGS, ["config", "--list", "--name-only", "-z"])).toString().split("\0");
  const filters = new Set(names.flatMap((name) => /^filter\.(.*)\.[^.]+$/s.exec(name)?.[1] ?? []));
  const noFilters = [...filters].flatMap((name) => {
    // Such a name cannot be given on git's command line.
    if (/[=\ufffd]/.test(name))
      throw new InputError(`The repository's filter ${JSON.stringify(name)} cannot be turned off, so git was not run.`);
    return ["clean=", "smudge=", "process=", "required=false"].map((setting) => `filter.${name}.${setting}`);
  });
  return (...args) => run(directory, [...SETTINGS, ...noFilters], args);
}
