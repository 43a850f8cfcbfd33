import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { digest } from "../protocol/digest.ts";

const TYPES: Record<string, string> = {
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".png": "image/png",
};

export interface Assets {
  /** Changes whenever the page does, since the index names every other file by its hash. */
  build: string;
  index: string;
  files: Map<string, { type: string; body: Buffer }>;
}

/** The page is held in memory, because npx may replace the folder under a running hub. */
export function loadAssets(folder: string): Assets {
  const html = readFileSync(join(folder, "index.html"), "utf8");
  const build = digest(html);
  const files: Assets["files"] = new Map();
  for (const name of readdirSync(join(folder, "assets"))) {
    files.set(name, {
      type: TYPES[extname(name)] ?? "application/octet-stream",
      body: readFileSync(join(folder, "assets", name)),
    });
  }
  return { build, files, index: html.replace("<html", `<html data-build="${build}"`) };
}
