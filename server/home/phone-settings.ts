import type { Settings } from "./settings.ts";

/** The settings that the hub acts on. Each asker hands on those in its environment, since any of them may start it. */
const PHONE_SETTINGS = ["POPASK_PUBLIC_URL", "POPASK_PUBLIC_PORT", "POPASK_NOTIFY_URL", "POPASK_NOTIFY_AFTER"];

export type PhoneSettings = Pick<Settings, "publicUrl" | "publicPort" | "notifyUrl" | "notifyAfter">;

export function phoneEnvironment(env: NodeJS.ProcessEnv = process.env): Record<string, string> {
  return Object.fromEntries(PHONE_SETTINGS.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
}
