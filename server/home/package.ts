import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** Replaced at build time. Tells apart two builds of one version. */
declare const BUILT_AT: number;

export interface Build {
  version: string;
  builtAt: number;
}

/** A file of the built package. Every chunk sits directly in dist/. */
export function distFile(name: string): string {
  return fileURLToPath(new URL(name, import.meta.url));
}

export function thisBuild(): Build {
  const { version } = JSON.parse(readFileSync(distFile("../package.json"), "utf8"));
  return { version, builtAt: typeof BUILT_AT === "number" ? BUILT_AT : 0 };
}

export function isNewer(a: Build, b: Build): boolean {
  const rank = ({ version, builtAt }: Build) => {
    const [major = 0, minor = 0, patch = 0] = version.split(/[.+-]/).map(Number);
    return [major, minor, patch, version.includes("-") ? 0 : 1, builtAt];
  };
  const other = rank(b);
  const difference = rank(a).map((part, index) => part - (other[index] ?? 0));
  return (difference.find(Boolean) ?? 0) > 0;
}
