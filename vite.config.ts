import { fileURLToPath } from "node:url";
import { defineConfig, type EnvironmentOptions, type Plugin } from "vite";

const builtAt = Date.now();
const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/** Large parts of dependencies that popask never runs, and what stands in for each. */
const UNUSED: Record<string, string> = {
  // Ajv, for elicitation answers. Saves every agent session 3 MB of memory and a sixth of its start.
  "@modelcontextprotocol/server/_shims":
    "export class DefaultJsonSchemaValidator {}; export const process = globalThis.process;",
  // The character sets of raw-body, which is only asked for bytes. Saves the hub's start and the package 300 kB.
  "iconv-lite": "export default {}",
  // The router's tracing and its notices of deprecation. The first would look for an optional package at each start.
  debug: "module.exports = () => () => {}",
  depd: "module.exports = () => () => {}",
  // The D-Bus library's introspection, and two transports that session-bus.ts never asks for. Saves the package 150 kB.
  xml2js: "export default {}",
  "event-stream": "export default {}",
  "abstract-socket": "export default {}",
  // Mermaid's drawing in text characters. Saves the package 250 kB.
  "../ascii/generated/loaders.js": "export const ASCII_LOADERS = {}",
};

/** The X library's key names, its server and all extensions but one. Loading them doubles the check of idle time. */
const UNUSED_OF_X11 = /\/node_modules\/x11\/lib\/(keysyms|xserver\/|fdpass-bun|ext\/(?!screen-saver))/;

const leaveOutUnused: Plugin = {
  name: "leave-out-unused",
  enforce: "pre",
  resolveId: (id) => (Object.hasOwn(UNUSED, id) ? `\0unused:${id}` : undefined),
  load(id) {
    if (UNUSED_OF_X11.test(id)) return "module.exports = {}";
    return id.startsWith("\0unused:") ? UNUSED[id.slice("\0unused:".length)] : undefined;
  },
};

function serverBundle(
  name: string,
  input: Record<string, string>,
  { isHub = false, isCommonJs = false } = {},
): EnvironmentOptions {
  const extension = isCommonJs ? "cjs" : "js";
  return {
    consumer: "server",
    // These two are optional parts of ws.
    resolve: { noExternal: true, external: ["bufferutil", "utf-8-validate"], mainFields: ["module", "main"] },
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
      // For stack traces in hub.log.
      sourcemap: isHub && "hidden",
      license: { fileName: `licenses/${name}.md` },
      rolldownOptions: {
        input,
        output: {
          format: isCommonJs ? "cjs" : "es",
          codeSplitting: !isHub,
          entryFileNames: `[name].${extension}`,
          chunkFileNames: `[name]-[hash].${extension}`,
          comments: false,
          // One character beyond Latin-1 makes V8 keep the whole source at two bytes each.
          charset: "ascii",
          sourcemapExcludeSources: true,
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
        modulePreload: false,
        // Terser, after the bundler's own minifier, takes another 400 bytes off what every window loads.
        minify: "terser",
        license: { fileName: "licenses.md" },
        // The first script lists every other file, so their names are part of what a plain choice loads.
        rolldownOptions: {
          checks: { bundlerTimings: false },
          output: {
            chunkFileNames: "assets/[hash:6].js",
            minify: true,
            assetFileNames: ({ names }) =>
              names[0]?.endsWith(".css") ? "assets/[hash:6].css" : "assets/[name]-[hash][extname]",
          },
        },
      },
    },
    // Apart from the commands, so that what every agent session loads is not cut into shared chunks.
    mcp: serverBundle("mcp", { mcp: here("server/mcp/main.ts") }),
    // The hub's start holds up the first window, and the hook's each prompt. CommonJS starts about 10 ms sooner.
    hub: serverBundle("hub", { hub: here("server/hub/main.ts") }, { isHub: true, isCommonJs: true }),
    serve: serverBundle("serve", { serve: here("server/hub/serve.ts") }, { isHub: true, isCommonJs: true }),
    hook: serverBundle("hook", { hook: here("server/commands/hook.ts") }, { isCommonJs: true }),
    status: serverBundle("status", { status: here("server/commands/status.ts") }, { isCommonJs: true }),
    desktop: serverBundle("desktop", { desktop: here("server/desktop/system.ts") }, { isCommonJs: true }),
    plugin: serverBundle("opencode-plugin", { "opencode-plugin": here("server/hosts/opencode/plugin.ts") }),
    commands: serverBundle("commands", {
      cli: here("server/cli.ts"),
      index: here("server/index.ts"),
      playwright: here("server/playwright.ts"),
      "markdown-worker": here("server/markdown/worker.ts"),
    }),
  },
});
