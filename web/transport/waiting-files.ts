// Files that are being attached wait in the browser's cache until the hub has them, so a closed window loses none.
// A tab holds the lock of each file that it is uploading, which keeps other tabs from uploading it too.

const openCache = () => caches.open("popask:files");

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

/** Hands each file that a closed window left to `attach`. */
export async function takeLeftFiles(attach: (owner: string, file: File) => Promise<unknown>): Promise<void> {
  try {
    const cache = await openCache();
    for (const { url } of await cache.keys()) {
      await navigator.locks.request(url, async () => {
        const { owner = "", name = "" } = Object.fromEntries(new URL(url).searchParams);
        const blob = await (await cache.match(url))?.blob();
        if (blob) await attach(owner, new File([blob], name, { type: blob.type }));
        await cache.delete(url);
      });
    }
  } catch (error) {
    warn(error);
  }
}
