import { limits } from "../../server/protocol/limits.ts";
import type { Attachment } from "../../server/protocol/records.ts";
import { uploadPass } from "./socket.ts";

async function post(path: string, body: Blob): Promise<Attachment> {
  const headers = { authorization: `Bearer ${uploadPass.value}`, "content-type": "application/octet-stream" };
  const response = await fetch(path, { method: "POST", headers, body });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

export async function upload(file: File): Promise<Attachment> {
  if (file.size > limits.attachmentBytes) throw new Error("It is over the limit of 20 MB.");
  let attachment = await post(`/files?name=${encodeURIComponent(file.name || "pasted")}`, file);
  const [image] = attachment.images;
  if (!image) return attachment;
  const { scaledCopies } = await import("./scale.ts");
  for (const copy of await scaledCopies(file, image)) attachment = await post(`/files/${attachment.id}`, copy);
  return attachment;
}
