// Files that are being attached wait in the browser's cache until the hub has them, so a closed window loses none.
// A tab holds the lock of each file that it is uploading, which keeps other tabs from uploading it too.

export const openCache = () => caches.open("popask:files");

/** A browser may refuse storage, or run out of it. The page then works on without it. */
const warn = (error: unknown) => console.warn("popask could not use the browser's storage.", error);

/** Keeps a file until `uploaded` has settled. `owner` is a request's id, or `MESSAGE_BOX`. */
export function keepFile(owner: string, file: File, uploaded: Promise<unknown>): void {
  const address = `${location.origin}/?${new URLSearchParams({ owner, name: file.name, id: crypto.randomUUID() })}`;
  const keep = async () => {
    const cache = await openCache();
    await cache.put(address, new Response(file));
    await uploaded;
    await cache.delete(address);
  };
  navigator.locks.request(address, keep).catch(warn);
}

export async function hasLeftFiles(): Promise<boolean> {
  const look = async () => (await (await openCache()).keys()).length > 0;
  return (await look().catch(warn)) === true;
}
