// A scaffolder: one card in a window, prompts in a terminal, flags in CI.

import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { askForm } from "popask";

const FRAMEWORKS = [
  { label: "Node", value: "node", description: "No dependencies." },
  { label: "Vite", value: "vite", description: "A web page with a dev server." },
];

const page = (script) => `<!doctype html>\n<div id="app"></div>\n<script type="module" src="/${script}"></script>\n`;

const TEMPLATES = {
  cli: {
    label: "Command-line tool",
    framework: "node",
    start: "node src/cli.js",
    files: { "src/cli.js": 'console.log("Hello,", process.argv[2] ?? "world");\n' },
  },
  server: {
    label: "HTTP server",
    framework: "node",
    start: "node src/server.js",
    files: {
      "src/server.js":
        'import { createServer } from "node:http";\nimport { home } from "./routes/home.js";\n\ncreateServer(home).listen(3000, "127.0.0.1");\n',
      "src/routes/home.js": 'export const home = (_request, response) => response.end("ok");\n',
    },
  },
  js: {
    label: "JavaScript",
    framework: "vite",
    start: "npx vite",
    files: {
      "index.html": page("src/main.js"),
      "src/main.js": 'document.querySelector("#app").textContent = "Hello";\n',
    },
  },
  ts: {
    label: "TypeScript",
    framework: "vite",
    start: "npx vite",
    files: {
      "index.html": page("src/main.ts"),
      "src/main.ts": 'document.querySelector("#app")?.append("Hello");\n',
      "tsconfig.json": '{ "compilerOptions": { "strict": true, "noEmit": true } }\n',
    },
  },
};

const FEATURE_FILES = {
  tests: { "test/start.test.js": 'import test from "node:test";\n\ntest.todo("starts");\n' },
  git: { ".gitignore": "node_modules\ndist\n" },
  editorconfig: { ".editorconfig": "[*]\nindent_style = space\nindent_size = 2\n" },
};

function treeLines(paths, indent = "") {
  const entries = [...new Set(paths.map((path) => path.replace(/\/.*/, "/")))];
  return entries.flatMap((entry, index) => {
    const last = index === entries.length - 1;
    const inside = paths
      .filter((path) => path !== entry && path.startsWith(entry))
      .map((path) => path.slice(entry.length));
    return [`${indent}${last ? "└── " : "├── "}${entry}`, ...treeLines(inside, indent + (last ? "    " : "│   "))];
  });
}

const variants = Object.entries(TEMPLATES).map(([value, { label, framework, files }]) => ({
  value,
  label,
  when: { framework },
  preview: ["```", ...treeLines(["package.json", ...Object.keys(files)]), "```"].join("\n"),
}));

const USAGE = `Usage: node scaffold.js [FOLDER] [--name NAME] [--framework F] [--variant V] [--features A,B] [--yes]
--yes takes the default name and no features, unless they are given. So does a run with CI set.`;

function fail(message, exitCode) {
  console.error(message);
  process.exit(exitCode);
}

function readCommandLine() {
  const [text, flag] = [{ type: "string" }, { type: "boolean" }];
  const options = {
    name: text,
    framework: text,
    variant: text,
    features: text,
    yes: flag,
    help: { ...flag, short: "h" },
  };
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    fail(`${error.message}\n${USAGE}`, 2);
  }
}

function checkFolder(folder) {
  if (!existsSync(folder)) return undefined;
  if (!statSync(folder).isDirectory()) return `${folder} is not a folder.`;
  if (readdirSync(folder).length > 0) return `${folder} is not empty.`;
}

const { values: flags, positionals } = readCommandLine();
if (flags.help) {
  console.log(USAGE);
  process.exit(0);
}

const folderFor = (name) => resolve(positionals[0] ?? name);
// No answer could mend a folder that was given as an argument, so it is checked before anything is asked.
const folderFault = positionals.length > 0 && checkFolder(folderFor());
if (folderFault) fail(folderFault, 2);

function checkName(name) {
  return /^[a-z0-9][a-z0-9._-]*$/.test(name)
    ? checkFolder(folderFor(name))
    : "Use lower-case letters, digits and dashes.";
}

const questions = [
  { id: "name", question: "Project name", initial: "my-app", validate: checkName },
  { id: "framework", question: "Framework", options: FRAMEWORKS },
  { id: "variant", question: "Variant", options: variants },
  { id: "features", question: "Features", type: "multi_choice", options: Object.keys(FEATURE_FILES), required: false },
];

const useInitial = flags.yes || !["", "0", "false"].includes(process.env.CI ?? "");
const { status, values } = await askForm({ title: "New project", questions }, { given: flags, useInitial }).catch(
  (error) => fail(error.message, error.code === "bad_input" ? 2 : 4),
);
if (status !== "answered") fail("Nothing was written.", 1);

const { label, start, files } = TEMPLATES[values.variant];
const manifest = { name: values.name, type: "module", scripts: { start } };
const contents = Object.assign(
  { "package.json": `${JSON.stringify(manifest, null, 2)}\n` },
  files,
  ...values.features.map((feature) => FEATURE_FILES[feature]),
);
const folder = folderFor(values.name);
for (const [path, content] of Object.entries(contents)) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
}
console.log(`Wrote ${values.name} (${label}) to ${folder}`);
