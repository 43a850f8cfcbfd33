import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { startApart } from "./start-apart.ts";

describe.each([process.platform, "win32"])("the go-between of %s", (platform) => {
  const start = (command, args, isService = false) =>
    startApart(command, args, { env: process.env, isService }, platform);

  test("passes arguments as they are, to a program that is no child of this process", async () => {
    const args = ["a b", "$(x) & `y`", '"größe"', "", "--z"];
    const program = "console.log(JSON.stringify([process.ppid, process.argv.slice(1)]))";
    const [parent, received] = JSON.parse(await text(start(process.execPath, ["-e", program, ...args], true).stdout));
    expect(received).toEqual(args);
    expect(parent).not.toBe(process.pid);
  });

  test("tells of a program that is missing", async () => {
    expect(await start("/no/such/program", []).succeeded).toBe(false);
    expect(await start(process.execPath, ["-e", "0"]).succeeded).toBe(true);
  });
});
