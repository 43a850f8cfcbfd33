import { isUtf8 } from "node:buffer";
import { imageIn } from "../../home/attachments.ts";
import { limits } from "../../protocol/limits.ts";
import type { SnapshotFile } from "../../protocol/snapshot.ts";
import { readable } from "./run-git.ts";
import type { Scratch } from "./scratch.ts";
import { fitting } from "./sizes.ts";
import type { Change } from "./tree-diff.ts";

const PICTURE_NAME = /\.(png|jpe?g|gif|webp|avif|bmp|svg)$/i;

async function contentsOf({ git }: Scratch, ids: string[], sizes: Map<string, number>): Promise<Map<string, Buffer>> {
  const output = await git(["cat-file", "--batch"], ids.map((id) => `${id}\n`).join(""));
  const contents = new Map<string, Buffer>();
  let position = 0;
  for (const id of ids) {
    // Each object is a line of facts, its bytes and a line end.
    const start = output.indexOf("\n", position) + 1;
    const end = start + (sizes.get(id) ?? 0);
    contents.set(id, output.subarray(start, end));
    position = end + 1;
  }
  return contents;
}

function dataUri(bytes?: Buffer): string | undefined {
  const type = bytes && imageIn(bytes)?.type;
  return type && `data:${type};base64,${bytes.toString("base64")}`;
}

/** Each changed file as it is now, with as many whole texts and pictures as there is room for. */
export async function snapshotFiles(
  scratch: Scratch,
  changes: Change[],
  sizes: Map<string, number>,
): Promise<SnapshotFile[]> {
  const sizeOf = (...ids: string[]) => ids.reduce((sum, id) => sum + (sizes.get(id) ?? 0), 0);
  const present = changes.filter(({ path }) => !scratch.reasons.has(path));
  const withText = fitting(present, ({ id }) => sizeOf(id), limits.diffBytes);
  const pictures = present.filter(({ path, oldId, id }) => PICTURE_NAME.test(path) && oldId !== id);
  const withPictures = fitting(pictures, ({ oldId, id }) => sizeOf(oldId, id), limits.dataUriBytes);
  const ids = [...[...withText].map(({ id }) => id), ...[...withPictures].flatMap(({ oldId, id }) => [oldId, id])];
  const stored = [...new Set(ids)].filter((id) => sizes.has(id));
  const contents = await contentsOf(scratch, stored, sizes);

  return changes.flatMap((change): SnapshotFile[] => {
    const { path, oldPath, mode, oldId, id } = change;
    const bytes = withText.has(change) ? contents.get(id) : undefined;
    const file = {
      path: readable(path),
      mode,
      id,
      text: bytes && isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : undefined,
      pictures: withPictures.has(change)
        ? { old: dataUri(contents.get(oldId)), new: dataUri(contents.get(id)) }
        : undefined,
    };
    const gone = oldPath === undefined ? [] : [{ path: readable(oldPath), mode: "000000", id: "0".repeat(id.length) }];
    return [...gone, file];
  });
}
