import { execFile } from "node:child_process";
import { devNull } from "node:os";
import { dirname } from "node:path";
import { InputError } from "../../protocol/errors.ts";
import { MEGABYTE, SECOND } from "../../protocol/limits.ts";

const LONGEST_RUN = 20 * SECOND;

const ENVIRONMENT = {
  LC_ALL: "C",
  GIT_OPTIONAL_LOCKS: "0",
  // A partial clone would fetch what it lacks, through whatever program its remote names.
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "none",
  GIT_CONFIG: undefined,
  GIT_DIFF_OPTS: undefined,
};

/** Git compares a larger file without reading it. */
export const LARGEST_FILE = 32 * MEGABYTE;

const SETTINGS = [
  ...["core.fsmonitor=", `core.hooksPath=${devNull}`, "core.quotePath=false", `core.bigFileThreshold=${LARGEST_FILE}`],
  // These are for the temporary index and objects.
  ...["core.splitIndex=false", "core.safecrlf=false", "core.looseCompression=0", "core.fsync=none"],
];

/** Git said no, or is not there. */
export class GitError extends InputError {}

/** Git printed more than popask takes in. */
export class TooMuchOutput extends InputError {}

export type Git = (args: string[], input?: string | Buffer) => Promise<Buffer>;

export interface RunOptions {
  signal?: AbortSignal;
  env?: NodeJS.ProcessEnv;
}

function gitWith(directory: string, settings: string[], { signal, env }: RunOptions): Git {
  const options = {
    // Windows looks for a program in the working folder first, so that must not be the repository.
    cwd: dirname(process.execPath),
    env: { ...process.env, ...ENVIRONMENT, ...env },
    encoding: "buffer" as const,
    maxBuffer: 4 * LARGEST_FILE,
    timeout: LONGEST_RUN,
    windowsHide: true,
    signal,
  };
  const start = ["--no-pager", "-C", directory, ...settings.flatMap((setting) => ["-c", setting])];
  return (args, input) =>
    new Promise((resolve, reject) => {
      const child = execFile("git", [...start, ...args], options, (error, stdout, stderr) => {
        if (!error) resolve(stdout);
        else if (error.code === "ENOENT") reject(new GitError("git is not installed, or is not on popask's PATH."));
        else if (error.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") reject(new TooMuchOutput("git printed too much."));
        else if (error.killed || signal?.aborted) reject(new Error("git did not finish in time."));
        else reject(new GitError(`git failed: ${stderr.toString().trim() || error.message}`));
      });
      // Git may exit before it has read its input, and its exit code says why.
      child.stdin?.on("error", () => {}).end(input);
    });
}

/** A way to run git in a folder such that no program that the repository configures is started. */
export async function gitIn(directory: string, options: RunOptions = {}): Promise<Git> {
  const names = await listed(gitWith(directory, SETTINGS, options)(["config", "--list", "--name-only", "-z"]));
  const filters = new Set(names.flatMap((name) => /^filter\.(.*)\.[^.]+$/s.exec(readable(name))?.[1] ?? []));
  const noFilters = [...filters].flatMap((name) => {
    // Such a name cannot be given on git's command line.
    if (/[=\ufffd]/.test(name))
      throw new InputError(`The repository's filter ${JSON.stringify(name)} cannot be turned off, so git was not run.`);
    return ["clean=", "smudge=", "process=", "required=false"].map((setting) => `filter.${name}.${setting}`);
  });
  return gitWith(directory, [...SETTINGS, ...noFilters], options);
}

export const printed = async (output: Promise<Buffer>) => (await output).toString().replace(/\r?\n$/, "");

/** Gives `undefined` where git says no. */
export function unlessRefused(output: Promise<Buffer>): Promise<string | undefined> {
  return printed(output).catch((error) => (error instanceof GitError ? undefined : Promise.reject(error)));
}

/** The items of `-z` output. They are held as Latin-1, which keeps the bytes of a name that is not UTF-8. */
export const listed = async (output: Promise<Buffer>) => (await output).toString("latin1").split("\0").slice(0, -1);
export const bytesOf = (latin1: string) => Buffer.from(latin1, "latin1");
export const readable = (latin1: string) => bytesOf(latin1).toString();
