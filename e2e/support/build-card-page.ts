import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "vite";

/** Builds the page that `cards.ts` shows, once for all workers. Returns what deletes it. */
export default async function buildCardPage() {
  const outDir = mkdtempSync(join(tmpdir(), "popask-card-page-"));
  const root = fileURLToPath(new URL("fake-host", import.meta.url));
  const oxc = { jsx: { runtime: "automatic", importSource: "preact" } };
  const remove = () => rmSync(outDir, { recursive: true });
  try {
    await build({ configFile: false, root, oxc, logLevel: "error", build: { outDir, reportCompressedSize: false } });
  } catch (error) {
    remove();
    throw error;
  }
  process.env.CARD_PAGE = outDir;
  return remove;
}
