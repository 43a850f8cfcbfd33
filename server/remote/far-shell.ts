// popask appends only `sh` to the person's command, and sends its script on stdin. One word needs no quoting, whether
// the command passes its arguments on as they are (docker exec) or has a shell read them again (ssh).

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { removePath } from "../home/disk.ts";
import { type Build, distFile } from "../home/package.ts";
import { copyPackage } from "../install/package-copy.ts";
import { MARK } from "./pipe.ts";

/** A shell that is not interactive often lacks the PATH that a version manager sets. */
const PREAMBLE = `
app="\${POPASK_HOME:-$HOME/.popask}/app"
add_login_path() {
  PATH="$("\${SHELL:-sh}" -lic 'echo; printenv PATH' </dev/null 2>/dev/null | grep '^/' | tail -n 1):$PATH"
  PATH="\${PATH#:}"
}
has_node() { node -e 'process.exit(process.getBuiltinModule ? 0 : 1)' </dev/null >/dev/null 2>&1; }`;

/** A popask from before `connect` exits with 2, and the next one is tried. */
const startScript = (pageBuild: string) => `
start() {
  if [ -f "$app/dist/cli.js" ] && has_node; then node "$app/dist/cli.js" connect --far-end ${pageBuild} && exit; fi
  if command -v popask >/dev/null; then popask connect --far-end ${pageBuild} && exit; fi
}
start 2>/dev/null
add_login_path
start
if has_node; then echo "\n${MARK} no-popask"; else echo "\n${MARK} no-node"; fi`;

const UNPACK = `
const [fs, path, app] = [require("fs"), require("path"), process.argv[1]];
if (fs.existsSync(app) && !fs.existsSync(app + "/build.json")) { console.error(app + " is in the way."); process.exit(1); }
console.log("\\n${MARK} ready");
require("stream/consumers").json(process.stdin.pipe(require("zlib").createGunzip())).then((files) => {
  const draft = app + "." + process.pid + ".tmp";
  for (const { name, mode, data } of files) {
    fs.mkdirSync(path.dirname(path.join(draft, name)), { recursive: true, mode: 0o700 });
    fs.writeFileSync(path.join(draft, name), data, { mode, encoding: "base64" });
  }
  return fs.promises.rm(app, { recursive: true, force: true }).then(() => fs.renameSync(draft, app));
});`;

export interface FarShell {
  child: ChildProcessWithoutNullStreams;
  /** `ended` means that the command did not get as far as a shell, and `failed` that popask there gave an error. */
  state: "ready" | "no-popask" | "no-node" | "failed" | "ended";
  /** The far hub's build, if its page is not this build's. */
  differs?: Build;
  exited: Promise<number | null>;
}

function runScript([program = "", ...args]: string[], script: string, signal: AbortSignal): Promise<FarShell> {
  const child = spawn(program, [...args, "sh"], { signal });
  const exited = new Promise<number | null>((resolve) => child.on("close", resolve));
  // A passphrase prompt goes to the terminal itself. What comes here is the far machine's, and must not steer it.
  child.stderr.setEncoding("utf8").on("data", (text) => process.stderr.write(text.replace(/[^\P{Cc}\n\t]/gu, "")));
  // The braces make the shell read the whole script before anything in it reads stdin.
  child.stdin.on("error", () => {}).write(`{ ${PREAMBLE}\n${script}\nexit; }\n`);
  return new Promise((resolve, reject) => {
    let printed = "";
    const finish = (state: FarShell["state"]) => {
      child.stdout.off("data", read);
      const [, version, builtAt] = [...printed.matchAll(/ differs ([\w.+-]+) (\d+)\n/g)].at(-1) ?? [];
      resolve({ child, state, exited, differs: version ? { version, builtAt: Number(builtAt) } : undefined });
    };
    const read = (chunk: Buffer) => {
      printed = (printed + chunk).slice(-100_000);
      const [, state] = new RegExp(`^${MARK} (ready|no-popask|no-node)\n`, "m").exec(printed) ?? [];
      if (state === "ready") child.stdout.pause();
      if (state) finish(state !== "ready" && printed.includes(`${MARK} failed`) ? "failed" : (state as "ready"));
    };
    child.stdout.on("data", read);
    child.on("error", (error) => reject(new Error(`${program} could not be run: ${error.message}`)));
    exited.then(() => finish("ended"));
  });
}

export function startFarEnd(command: string[], pageBuild: string, signal: AbortSignal): Promise<FarShell> {
  return runScript(command, startScript(pageBuild), signal);
}

async function packThisBuild(): Promise<Buffer> {
  const folder = mkdtempSync(join(tmpdir(), "popask-copy-"));
  const app = join(folder, "app");
  try {
    await copyPackage({ from: dirname(dirname(distFile("cli.js"))), to: app });
    const files = readdirSync(app, { recursive: true, encoding: "utf8" }).flatMap((name) => {
      const stats = statSync(join(app, name));
      if (!stats.isFile()) return [];
      return { name: name.replaceAll("\\", "/"), mode: stats.mode, data: readFileSync(join(app, name), "base64") };
    });
    return gzipSync(JSON.stringify(files));
  } finally {
    removePath(folder);
  }
}

/** Puts this build in the far home's app/, where `popask install` keeps its own copy. Returns whether that worked. */
export async function copyThisBuild(command: string[], signal: AbortSignal): Promise<boolean> {
  const script = `has_node || add_login_path\nnode -e '${UNPACK}' "$app"`;
  const { child, state, exited } = await runScript(command, script, signal);
  child.stdout.resume();
  child.stdin.end(state === "ready" ? await packThisBuild() : "");
  return (await exited) === 0;
}
