import { type Client, createClient, type Display } from "x11";

/** Connects to the X display in `env` for the length of `use`. */
export async function withX11<T>(
  env: NodeJS.ProcessEnv,
  use: (client: Client, root: number) => Promise<T>,
): Promise<T> {
  // The library reads the place of the cookie only from this process's environment.
  if (env.XAUTHORITY) process.env.XAUTHORITY = env.XAUTHORITY;
  const { client, screen } = await new Promise<Display>((resolve, reject) => {
    const options = { display: env.DISPLAY, shm: false, disableBigRequests: true } as const;
    createClient(options, (error, display) => (error ? reject(error) : resolve(display))).on("error", reject);
  });
  return use(client, screen[0]?.root ?? 0).finally(() => client.terminate());
}
