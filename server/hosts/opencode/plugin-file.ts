import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { PluginOptions, PluginSetup } from "../shared/setup.ts";

const MARKER = "// Written by `popask install opencode`";
const STRING = /"(?:[^"\\]|\\.)*"/g;

export function writePluginFile({ command, env, features }: PluginOptions): string {
  const bundle = pathToFileURL(join(dirname(command.at(-1) ?? ""), "opencode-plugin.js"));
  // opencode fills in {env:NAME} and {file:PATH} in its configuration, but not in a plugin.
  const plainEnv = Object.entries(env).filter(([, value]) => !/\{(env|file):/.test(value));
  return `${MARKER}, which also replaces it.
import { definePlugin } from ${JSON.stringify(bundle.href)};

export default definePlugin({
  command: ${JSON.stringify(command)},
  env: ${JSON.stringify(Object.fromEntries(plainEnv))},
  prompts: ${features.includes("prompts")},
  permissions: ${features.includes("permissions")},
  turns: ${features.includes("turns")},
});
`;
}

export const readPluginFile: PluginSetup["read"] = (text) => {
  if (!text.trimStart().startsWith(MARKER)) return undefined;
  const stringsOn = (line: RegExp): string[] =>
    (line.exec(text)?.[0].match(STRING) ?? []).map((each) => JSON.parse(each));
  const bundles = stringsOn(/^import .*"file:.*/m).map((url) => fileURLToPath(url));
  return {
    features: (["prompts", "permissions", "turns"] as const).filter((name) => text.includes(`  ${name}: true`)),
    isOutdated: !text.includes("export default"),
    needs: [...stringsOn(/^ +command: .*/m), ...bundles],
  };
};
