import { fileURLToPath } from "node:url";
import { defineConfig, type EnvironmentOptions, type Plugin } from "vite";

const builtAt = Date.now();
const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/** Large parts of dependencies that popask never runs, and what stands in for each. */
const UNUSED: Record<string, string> = {
  // Validates elicitation answers with Ajv.
  "@modelcontextprotocol/server/_shims":
    "export class DefaultJsonSchemaValidator {}; export const process = globalThis.process;",
  // Fastify's schema compilers, logger and test client.
  "@fastify/ajv-compiler": "export default {}",
  "@fastify/fast-json-stringify-compiler": "export default {}",
  pino: "module.exports = { stdSerializers: {}, symbols: {} }",
  "light-my-request": "export default {}",
  // Optional native helpers of ws.
  bufferutil: "throw new Error('not bundled')",
  "utf-8-validate": "throw new Error('not bundled')",
};

const leaveOutUnused: Plugin = {
  name: "leave-out-unused",
  enforce: "pre",
  resolveId: (id) => (Object.hasOwn(UNUSED, id) ? `\0unused:${id}` : undefined),
  load: (id) => (id.startsWith("\0unused:") ? UNUSED[id.slice("\0unused:".length)] : undefined),
};

function serverBundle(
  name: string,
  input: Record<string, string>,
  { commonJs = false, oneFile = false } = {},
): EnvironmentOptions {
  const extension = commonJs ? "cjs" : "js";
  return {
    consumer: "server",
    // `open` ships a script beside its code, so it stays a dependency.
    resolve: { noExternal: true, external: ["open"], mainFields: ["module", "main"] },
    define: {
      BUILT_AT: String(builtAt),
      "process.env.WS_NO_BUFFER_UTIL": "true",
      "process.env.WS_NO_UTF_8_VALIDATE": "true",
    },
    build: {
      target: "node20",
      outDir: here("dist"),
      emptyOutDir: false,
      minify: true,
      license: { fileName: `licenses/${name}.md` },
      rolldownOptions: {
        input,
        output: {
          format: commonJs ? "cjs" : "es",
          codeSplitting: !oneFile,
          entryFileNames: `[name].${extension}`,
          chunkFileNames: `[name]-[hash].${extension}`,
          comments: false,
        },
      },
    },
  };
}

export default defineConfig({
  root: here("web"),
  publicDir: false,
  plugins: [leaveOutUnused],
  // One reading of this file, so that every bundle carries the same build time.
  builder: { sharedConfigBuild: true },
  environments: {
    client: {
      build: {
        outDir: here("dist/web"),
        emptyOutDir: true,
        modulePreload: { polyfill: false },
        license: { fileName: "licenses.md" },
      },
    },
    // Apart from the commands, so that what every agent session loads is not cut into shared chunks.
    mcp: serverBundle("mcp", { mcp: here("server/mcp/main.ts") }),
    // The hub's start holds up the first window. CommonJS starts sooner, and can be compiled ahead.
    hub: serverBundle(
      "hub",
      { hub: here("server/hub/main.ts"), "code-cache": here("server/hub/code-cache.ts") },
      { commonJs: true },
    ),
    serve: serverBundle("serve", { serve: here("server/hub/serve.ts") }, { commonJs: true, oneFile: true }),
    hook: serverBundle("hook", { hook: here("server/commands/hook.ts") }),
    commands: serverBundle("commands", {
      cli: here("server/cli.ts"),
      index: here("server/index.ts"),
      playwright: here("server/playwright.ts"),
    }),
  },
});
