import { expect, test, vi } from "vitest";
import { checkNode } from "./machine-checks.ts";

vi.mock("../home/package.ts", () => ({ distFile: () => "package.json" }));

test("doctor accepts only the versions of Node in engines", () => {
  const versions = ["18.20.8", "20.18.3", "20.19.0", "21.7.3", "22.11.0", "22.12.0", "23.0.0", "24.13.0"];
  const accepted = versions.filter((version) => checkNode(version).level === "ok");
  expect(accepted).toEqual(["20.19.0", "22.12.0", "23.0.0", "24.13.0"]);
});
