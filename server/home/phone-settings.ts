/** The settings that the hub acts on. Each asker hands on those in its environment, since any of them may start it. */
export const PHONE_SETTINGS = [
  "POPASK_PUBLIC_URL",
  "POPASK_PUBLIC_PORT",
  "POPASK_NOTIFY_URL",
  "POPASK_NOTIFY_AFTER",
] as const;

export interface PhoneSettings {
  /** The origin of the person's HTTPS proxy. */
  publicUrl?: string;
  /** The loopback port that the proxy points at. */
  publicPort?: number;
  notifyUrl?: string;
  /** In seconds. */
  notifyAfter?: number;
}

export function phoneEnvironment(env: NodeJS.ProcessEnv = process.env): Record<string, string> {
  return Object.fromEntries(PHONE_SETTINGS.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
}
