import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { Summary } from "../../server/protocol/page-calls.ts";
import type { PageSocket } from "../lib/page-socket.ts";
import { start } from "../lib/processes.ts";
import { root } from "../lib/run.ts";
import type { Counts, Run } from "./run.ts";

/** A hook that takes this long has hung. */
const HOOK_LIMIT = 90_000;

const recorded = JSON.parse(readFileSync(join(root, "e2e", "hook-inputs.json"), "utf8")).claude.command;

/** Claude Code's permission prompts, each in a project of its own, which is how the person tells them apart. */
export class Prompts {
  /** By project: what the person chose, and whether the hub has said that it stands. */
  private readonly choices = new Map<string, { allows: boolean; acknowledged: boolean }>();
  readonly pids: number[] = [];

  constructor(private readonly run: Run) {}

  async answer(page: PageSocket, { id, agent: { project } }: Summary): Promise<void> {
    const choice = this.choices.get(project) ?? { allows: this.run.random() < 0.5, acknowledged: false };
    this.choices.set(project, choice);
    const answer = { approve: choice.allows };
    const comments = choice.allows ? "" : `Not in ${project}.`;
    const reply = await page.call("answer", { id, submission: "soak", answer, comments, files: [] });
    if (reply.result) choice.acknowledged = true;
  }

  /** Puts one prompt after another, and tells popask when each allowed command has run. */
  async drive(): Promise<Counts> {
    const done = { "prompts decided": 0, "prompts left to the terminal": 0 };
    const faults = { "decisions lost": 0, "decisions wrong": 0, "hooks failed": 0 };
    const hook = async (input: object) => {
      const { command, args, env } = this.run.home.server;
      const options = { input: JSON.stringify(input), env: { PATH: process.env.PATH, ...env } };
      const started = start(command, [...args, "hook", "claude-code"], options);
      if (started.child.pid) this.pids.push(started.child.pid);
      const limit = setTimeout(() => started.child.kill("SIGKILL"), HOOK_LIMIT);
      const { code, stdout } = await started.done.finally(() => clearTimeout(limit));
      if (code !== 0) faults["hooks failed"]++;
      return stdout === "" ? undefined : JSON.parse(stdout).hookSpecificOutput.decision;
    };

    for (let number = 1; this.run.goesOn(); number++) {
      const cwd = `/soak/prompt-${number}`;
      const input = { ...recorded, session_id: `session-${number}`, cwd, tool_input: { command: `touch ${number}` } };
      const decision = await hook(input);
      const choice = this.choices.get(cwd);
      const isAsChosen = choice?.allows
        ? decision?.behavior === "allow"
        : decision?.behavior === "deny" && decision.message.includes(`Not in ${cwd}.`);
      done[decision ? "prompts decided" : "prompts left to the terminal"]++;
      if (decision && !isAsChosen) faults["decisions wrong"]++;
      if (!decision && choice?.acknowledged) faults["decisions lost"]++;
      if (decision?.behavior === "allow") await hook({ ...input, hook_event_name: "PostToolUse", tool_response: {} });
      await delay(this.run.random() * 1000);
    }
    return { done, faults };
  }
}
