import { lstatSync } from "node:fs";
import { join } from "node:path";
import { imageMeta } from "image-meta";
import { InputError } from "../protocol/errors.ts";
import { limits } from "../protocol/limits.ts";
import { type Attachment, ID_PATTERN, type ImageFile } from "../protocol/records.ts";
import { makeFolder, newId, readOwnFile, removePath, replaceFile, writeOnce } from "./disk.ts";

const IMAGE_TYPES: Record<string, string> = {
  png: "image/png",
  jpg: "image/jpeg",
  jpeg: "image/jpeg",
  gif: "image/gif",
  webp: "image/webp",
  avif: "image/avif",
  bmp: "image/bmp",
  svg: "image/svg+xml",
};

const MOST_COPIES = 4;
const LONGEST_NAME_BYTES = 200;

const filesFolder = (home: string) => join(home, "files");
const recordPath = (home: string, id: string) => join(filesFolder(home), id, "file.json");
const ownerPath = (home: string, id: string) => join(filesFolder(home), id, "owner");

/** What the bytes are, whatever the name says. */
export function imageIn(bytes: Uint8Array, path = ""): ImageFile | undefined {
  try {
    const { type: extension = "", width, height } = imageMeta(bytes);
    const type = IMAGE_TYPES[extension];
    return type && width > 0 && height > 0 ? { path, type, size: bytes.length, width, height } : undefined;
  } catch {
    return undefined;
  }
}

function fileName(name: string): string {
  if (/[\\/]/.test(name) || /^\.*$/.test(name)) throw new InputError("An attachment's name must not be a path.");
  let letters = [...name.replace(/[\p{Cc}\p{Cs}<>:"|?*]/gu, "_")];
  // The end is kept, since it holds the extension.
  while (Buffer.byteLength(letters.join("")) > LONGEST_NAME_BYTES) letters = letters.slice(1);
  return letters.join("");
}

/** `owner` says what a page uploads it for, since nothing in the home names the file until a draft or message does. */
export function saveAttachment(home: string, givenName: string, bytes: Uint8Array, owner?: string): Attachment {
  if (bytes.length > limits.attachmentBytes)
    throw new InputError(`${givenName} is over the limit of 20 MB an attachment.`);
  const name = fileName(givenName.slice(-1000));
  // The id is long because knowing it is what lets a page fetch the picture.
  const id = newId("f", 16);
  const folder = join(filesFolder(home), id, "original");
  const path = join(folder, name);
  makeFolder(folder);
  writeOnce(path, bytes);
  const image = imageIn(bytes, path);
  const attachment = { id, name, path, size: bytes.length, images: image ? [image] : [] };
  if (owner) replaceFile(ownerPath(home, id), owner);
  writeOnce(recordPath(home, id), JSON.stringify(attachment));
  return attachment;
}

export function readAttachment(home: string, id: string): Attachment | undefined {
  if (!ID_PATTERN.test(id)) return undefined;
  try {
    const attachment: Attachment = JSON.parse(readOwnFile(recordPath(home, id))?.toString() ?? "");
    const folder = join(filesFolder(home), id);
    const path = join(folder, "original", fileName(attachment.name));
    if (!lstatSync(folder).isDirectory() || !lstatSync(path).isFile()) return undefined;
    // Paths are rebuilt, so that they hold after the home has moved and never lead out of it.
    const images = attachment.images.map((image, index) => ({
      ...image,
      path: index ? join(folder, `copy${index}`) : path,
    }));
    return { ...attachment, path, images };
  } catch {
    return undefined;
  }
}

/** Adds a smaller copy of a picture, made by the page, for results that the original would not fit in. */
export function saveScaledCopy(home: string, id: string, bytes: Uint8Array): Attachment {
  const attachment = readAttachment(home, id);
  const count = attachment?.images.length ?? 0;
  const image = imageIn(bytes, join(filesFolder(home), id, `copy${count}`));
  if (!attachment || !image || count === 0 || count > MOST_COPIES)
    throw new InputError("That is no copy of a picture.");
  writeOnce(image.path, bytes);
  attachment.images.push(image);
  replaceFile(recordPath(home, id), JSON.stringify(attachment), { flush: true });
  return attachment;
}

/** What a finished upload was for. */
export function ownerOfUpload(home: string, id: string): string | undefined {
  return readAttachment(home, id) && readOwnFile(ownerPath(home, id))?.toString();
}

export function removeAttachment(home: string, id: string): void {
  if (ID_PATTERN.test(id)) removePath(join(filesFolder(home), id));
}
