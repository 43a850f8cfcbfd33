import { limits } from "../../server/protocol/limits.ts";
import type { ImageFile } from "../../server/protocol/records.ts";

/** Sizes at which one, three and ten pictures fit into a result once encoded. */
const TIERS = [740_000, 240_000, 72_000];
const USUAL_TYPES = /png|jpeg|gif|webp/;

async function encode(bitmap: ImageBitmap, side: number, type: string): Promise<Blob> {
  const scale = Math.min(1, side / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((length) => Math.max(1, Math.round(length * scale)));
  const canvas = new OffscreenCanvas(width ?? 1, height ?? 1);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingQuality = "high";
  // JPEG has no transparency, and would turn it black.
  context.fillStyle = "white";
  if (type === "image/jpeg") context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type, quality: 0.85 });
}

/** The browser has the decoders, so it makes the copies and the server needs no image library. */
export async function scaledCopies(file: File, image: ImageFile): Promise<Blob[]> {
  // A picture that the browser cannot decode goes as it is, or as a path alone.
  const bitmap = await createImageBitmap(file).catch(() => undefined);
  if (!bitmap) return [];
  const longest = Math.max(image.width, image.height);
  let side = Math.min(longest, limits.imageBlockSide);
  let smallest = longest === side && USUAL_TYPES.test(image.type) ? image.size : Infinity;
  const copies: Blob[] = [];
  for (const tier of TIERS) {
    if (smallest <= tier) continue;
    // PNG keeps a screenshot's text sharp, so it gets the first try.
    const lossless = tier === TIERS[0] && image.type === "image/png";
    let copy = await encode(bitmap, side, lossless ? "image/png" : "image/jpeg");
    if (lossless && copy.size > tier) copy = await encode(bitmap, side, "image/jpeg");
    while (copy.size > tier) {
      side = Math.floor(side * 0.95 * Math.sqrt(tier / copy.size));
      copy = await encode(bitmap, side, "image/jpeg");
    }
    copies.push(copy);
    smallest = copy.size;
  }
  bitmap.close();
  return copies;
}
