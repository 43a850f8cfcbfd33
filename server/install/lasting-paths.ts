import { existsSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, sep } from "node:path";
import { distFile } from "../home/package.ts";
import { findPrograms } from "./programs.ts";

/** Package runners' caches, pnpm's folder for one version, and the links that version managers make for one shell. */
const SHORT_LIVED = /[\\/](_npx|dlx|dlx-\w+|bunx-[^\\/]+|\.pnpm|fnm_multishells|node_modules[\\/]\.bin)[\\/]/;

/** For a Node in a folder that an upgrade deletes, the link that its installer keeps current. */
const STABLE_LINKS: [RegExp, string][] = [
  [/\/Cellar\/([^/]+)\/[^/]+\//, "/opt/$1/"],
  [/^\/snap\/node\/\d+\//, "/snap/node/current/"],
  [/([\\/])node-versions[\\/][^\\/]+[\\/]installation/, "$1aliases$1default"],
  [/(\/mise\/installs\/node\/\d+)\.\d+\.\d+\//, "$1/"],
];

const realPath = (path: string) => (existsSync(path) ? realpathSync(path) : path);

export function isInCache(path: string): boolean {
  return SHORT_LIVED.test(path);
}

function willLast(path: string): boolean {
  return !isInCache(path) && !path.startsWith(realPath(tmpdir()) + sep);
}

export function namesAVersion(path: string): boolean {
  return /[\\/-]v?\d+\.\d+\.\d+/.test(path);
}

/** The most lasting name of the Node that is running. `execPath` has its links resolved, so it is the last resort. */
export function lastingNode(running = process.execPath, onPath = findPrograms("node")): string {
  const links = STABLE_LINKS.map(([versioned, stable]) => running.replace(versioned, stable));
  const names = [...links, ...onPath].filter((name) => !isInCache(name) && !namesAVersion(name));
  return names.find((name) => realPath(name) === running) ?? running;
}

export interface Launch {
  node: string;
  cli: string;
  /** The package must be copied before `cli` exists. */
  copy?: { from: string; to: string };
}

/** How a client is to start this popask for as long as it stays installed. */
export function lastingLaunch(home: string): Launch {
  const [node, cli] = [lastingNode(), distFile("cli.js")];
  const [from, to] = [dirname(dirname(cli)), join(home, "app")];
  if (willLast(cli)) return { node, cli };
  return { node, cli: join(to, "dist", "cli.js"), copy: realPath(to) === from ? undefined : { from, to } };
}
