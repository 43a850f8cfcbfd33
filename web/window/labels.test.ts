import { expect, test } from "vitest";
import { agentSuffix, briefSuffix, projectLabel } from "./labels.ts";

test.each([
  [
    ["/w/shop", "/w/blog"],
    ["shop", "blog"],
  ],
  [
    ["/w/acme/web", "/w/globex/web", "/w/api"],
    ["acme/web", "globex/web", "api"],
  ],
  [
    ["/a/src/web", "/b/src/web"],
    ["a/src/web", "b/src/web"],
  ],
  [
    ["/web", "/w/web", "/"],
    ["/web", "w/web", "/"],
  ],
  [
    ["C:\\code\\web", "D:\\code\\web"],
    ["C:/code/web", "D:/code/web"],
  ],
])("the projects %j read as %j", (paths, labels) => {
  expect(paths.map((path) => projectLabel(path, paths))).toEqual(labels);
});

const long = "5f0c2c1e-7a55-4c0e-9d3b";

test.each([
  ["names differ", [{ id: "a111" }, { id: "a222", name: "Codex" }], ["", ""]],
  ["projects differ", [{ id: "a111" }, { id: "a222", project: "/blog" }], ["", ""]],
  ["only ids differ", [{ id: "a111" }, { id: "a222" }], [" #111", " #222"]],
  ["ids end alike", [{ id: "a1999" }, { id: "a2999" }], [" #1999", " #2999"]],
  ["conversations differ", [{ id: "a111" }, { id: "a222", conversation: "docs" }], ["", " (docs)"]],
  [
    "conversations are random",
    [
      { id: "a111", conversation: `${long}1` },
      { id: "a222", conversation: `${long}2` },
    ],
    [" #111", " #222"],
  ],
])("agents look different when %s", (_case, parts, suffixes) => {
  const agents = parts.map((part) => ({ name: "Claude Code", project: "/shop", ...part }));
  expect(agents.map((agent) => agentSuffix(agent, agents))).toEqual(suffixes);
});

test.each([
  ["is alone", [{ branch: "main", title: "Add a cart" }], [""]],
  [
    "has its own branch",
    [{ branch: "main" }, { branch: "feature/checkout/apple-pay" }],
    [" (main)", " (…kout/apple-pay)"],
  ],
  [
    "has its own title",
    [{ title: "Add a cart" }, { title: "Fix the flaky login test" }],
    [" “Add a cart”", " “Fix the flaky…”"],
  ],
  [
    "differs only in what is cut",
    [{ title: "Please look at issue 1" }, { title: "Please look at issue 2" }],
    [" #aa0", " #aa1"],
  ],
])("a brief name tells a liveCard apart when it %s", (_case, parts, suffixes) => {
  const agents = parts.map((part, n) => ({ id: `aaa${n}`, role: "session", name: "Codex", project: "/shop", ...part }));
  expect(agents.map((agent) => briefSuffix(agent, agents))).toEqual(suffixes);
});
