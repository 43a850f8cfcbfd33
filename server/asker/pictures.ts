import { readFileSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { expandTilde } from "../home/paths.ts";
import { digest } from "../protocol/digest.ts";
import { InputError } from "../protocol/errors.ts";
import { limits } from "../protocol/limits.ts";

function readDataUri(source: string): Buffer {
  const comma = source.indexOf(",");
  const data = decodeURIComponent(source.slice(comma + 1));
  return Buffer.from(data, source.slice(0, comma).endsWith(";base64") ? "base64" : "utf8");
}

/** Gives `undefined` when there is nothing to read, which the page then says in the picture's place. */
function readPicture(source: string, project: string): { name: string; bytes: Buffer } | undefined {
  try {
    if (source.startsWith("data:")) return { name: "picture", bytes: readDataUri(source) };
    const path = source.startsWith("file:")
      ? fileURLToPath(source)
      : resolve(project, expandTilde(decodeURIComponent(source)));
    // On Windows, so much as looking at \\host\share would reach out to that host.
    const file = /^[\\/]{2}/.test(path) ? undefined : statSync(path);
    if (!file?.isFile()) return undefined;
    if (file.size > limits.attachmentBytes) throw new InputError(`The picture ${path} is over the limit of 20 MB.`);
    return { name: basename(path).replaceAll("\\", "_"), bytes: readFileSync(path) };
  } catch (error) {
    if (error instanceof InputError) throw error;
    return undefined;
  }
}

/** Copies the pictures that Markdown names into the home. The asker does it: the hub takes no paths. */
export async function copyPictures(markdown: string[], project: string, home: string): Promise<Record<string, string>> {
  const texts = markdown.filter((text) => text.includes("!["));
  if (texts.length === 0) return {};
  const [{ localImageSources }, { imageIn, saveAttachment }] = await Promise.all([
    import("../markdown/parser.ts"),
    import("../home/attachments.ts"),
  ]);
  const sources = localImageSources(texts);
  if (sources.length > limits.images) throw new InputError("The request is over the limit of 100 pictures.");
  // All are read first, so that a request which is refused for one picture leaves no copy of the others.
  const pictures = sources.map((source) => ({ source, picture: readPicture(source, project) }));
  const copied: Record<string, string> = {};
  for (const { source, picture } of pictures) {
    if (picture && imageIn(picture.bytes))
      copied[digest(source)] = saveAttachment(home, picture.name, picture.bytes).id;
  }
  return copied;
}
