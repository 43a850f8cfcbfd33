import { readOwnFile } from "../home/disk.ts";
import { limits } from "../protocol/limits.ts";
import type { Attachment, ImageFile } from "../protocol/records.ts";

/** What every model's API takes. */
const SENDABLE = ["image/png", "image/jpeg", "image/gif", "image/webp"];

const encodedSize = ({ size }: ImageFile) => Math.ceil(size / 3) * 4;

function isSendable({ type, width, height }: ImageFile): boolean {
  return SENDABLE.includes(type) && Math.max(width, height) <= limits.imageBlockSide;
}

/** For each picture, the largest copy that leaves room for the others. */
function fitImages(attachments: Attachment[]): ImageFile[] {
  const choices = attachments
    .map(({ images }) => images.filter(isSendable).sort((a, b) => b.size - a.size))
    .filter((copies) => copies.length > 0);
  const chosen = () => choices.flatMap((copies) => copies.slice(0, 1));
  while (chosen().reduce((total, image) => total + encodedSize(image), 0) > limits.imageBlockBytes) {
    const largestFirst = choices
      .filter((copies) => copies.length > 0)
      .sort((a, b) => (b[0]?.size ?? 0) - (a[0]?.size ?? 0));
    // Shrink before dropping. A dropped picture still reaches the agent as a path.
    (largestFirst.find((copies) => copies.length > 1) ?? largestFirst[0])?.shift();
  }
  return chosen();
}

export function imageBlocks(attachments: Attachment[]) {
  return fitImages(attachments).flatMap(({ path, type, size }) => {
    try {
      const bytes = readOwnFile(path);
      return bytes?.length === size ? { type: "image" as const, mimeType: type, data: bytes.toString("base64") } : [];
    } catch {
      // The answer matters more than a picture that has been tampered with.
      return [];
    }
  });
}
