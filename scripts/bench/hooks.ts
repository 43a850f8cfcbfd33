import { spawnSync } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";
import { start } from "../lib/processes.ts";
import { interleave, newPage, now, type Rig, type Row } from "./rig.ts";

const CALL = { session_id: "s", cwd: "/", permission_mode: "default", tool_name: "Bash" };

export function hooks(rig: Rig) {
  return rig.withHome<Row[]>(async (home, { script, env }) => {
    const hookArgs = [script, "hook", "claude-code"];
    const timeToExit =
      (args: string[], input = JSON.stringify(CALL)) =>
      async () => {
        const began = performance.now();
        spawnSync(process.execPath, args, { env, input });
        return { time: performance.now() - began };
      };
    const [idle, bare] = await interleave(41, timeToExit(hookArgs), timeToExit(["-e", "0"]));

    const turnStart = JSON.stringify({ ...CALL, hook_event_name: "UserPromptSubmit", prompt: "Add a cart" });
    const [started, bareThird] = await interleave(
      41,
      timeToExit([...hookArgs, "--turns"], turnStart),
      timeToExit(["-e", "0"]),
    );
    const [status, bareFourth] = await interleave(41, timeToExit([script, "status"]), timeToExit(["-e", "0"]));

    const ui = await home.open(await newPage(rig.browser));
    let prompts = 0;
    async function timeToCard() {
      const marker = `Marker ${++prompts} `;
      const input = JSON.stringify({
        ...CALL,
        hook_event_name: "PermissionRequest",
        tool_input: { command: `${marker}one` },
      });
      await delay(300);
      const began = now();
      const hook = start(process.execPath, hookArgs, { env, input });
      const shownAt = await ui.page.waitForFunction((text) => window.shownAt?.[text], marker, { polling: 250 });
      await ui.approve();
      await hook.done;
      await delay(300);
      return { time: Number(await shownAt.jsonValue()) - began };
    }
    const [prompt, bareAgain] = await interleave(15, timeToCard, timeToExit(["-e", "0"]));
    await ui.page.close();
    return [
      ["Hook with nothing waiting, against node -e 0", "ms", idle.time, bare.time, { ratio: 1.5 }],
      ["Hook that records a turn's start, against node -e 0", "ms", started.time, bareThird.time, { ratio: 2 }],
      ["popask status, against node -e 0", "ms", status.time, bareFourth.time, { ratio: 2 }],
      ["A host's prompt to its card, against node -e 0", "ms", prompt.time, bareAgain.time, { ratio: 4 }],
    ];
  });
}
