import { limits } from "../../server/protocol/limits.ts";
import type { Attachment } from "../../server/protocol/records.ts";
import { connection, uploadPass } from "./socket.ts";

const RETRY_AFTER = 300;
const TRIES_WHILE_CONNECTED = 5;
const NOT_SIGNED_IN = 401;

/** Gives nothing if the hub was not reached, or is a new one that does not know the pass. */
async function tryPost(path: string, body: Blob): Promise<Response | undefined> {
  const headers = { authorization: `Bearer ${uploadPass.value}`, "content-type": "application/octet-stream" };
  const response = await fetch(path, { method: "POST", headers, body }).catch(() => undefined);
  return response?.status === NOT_SIGNED_IN ? undefined : response;
}

/** Like a call, an upload waits for a hub that is away. */
async function post(path: string, body: Blob): Promise<Attachment> {
  let tries = 0;
  while (tries < TRIES_WHILE_CONNECTED && connection.value !== "locked") {
    const connected = connection.value === "connected";
    const response = connected ? await tryPost(path, body) : undefined;
    if (response?.ok) return response.json();
    if (response) throw new Error((await response.json()).error);
    if (connected) tries++;
    await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
  }
  throw new Error(connection.value === "locked" ? "This page is locked." : "It could not be read or sent.");
}

export async function upload(file: File, owner: string): Promise<Attachment> {
  if (file.size > limits.attachmentBytes) throw new Error("It is over the limit of 20 MB.");
  let attachment = await post(`/files?${new URLSearchParams({ name: file.name || "pasted", owner })}`, file);
  const [image] = attachment.images;
  if (!image) return attachment;
  const { scaledCopies } = await import("./scale.ts");
  for (const copy of await scaledCopies(file, image)) attachment = await post(`/files/${attachment.id}`, copy);
  return attachment;
}
