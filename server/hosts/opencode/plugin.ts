// This runs inside opencode, so it does as little as it can: `popask hook opencode` does the work, under popask's Node.

import { type ChildProcess, spawn } from "node:child_process";

interface Options {
  command: string[];
  env: Record<string, string>;
  prompts: boolean;
  permissions: boolean;
}

/** The part of opencode's plugin API that is used here. Its typed client has no methods for these replies. */
interface PluginInput {
  client: { _client: { post(request: { url: string; body?: unknown }): Promise<unknown> } };
  directory: string;
  worktree: string;
}

interface HostEvent {
  type: string;
  properties: { id?: string; requestID?: string; sessionID?: string; tool?: { callID: string } };
}

const ARGS_KEPT = 50;

/** A model's provider makes the call's id, and some only count, so two sessions can have the same one. */
const callKey = (sessionID = "", callID = "") => `${sessionID} ${callID}`;

export function createPlugin({ command, env, prompts, permissions }: Options) {
  const [program = "", ...programArgs] = command;
  const subjects = [prompts && "question", permissions && "permission"];

  return async ({ client, directory, worktree }: PluginInput) => {
    const waitingHooks = new Map<string, ChildProcess>();
    const argsByCall = new Map<string, unknown>();

    function runHook(input: object, done: (output: string) => void = () => {}): ChildProcess {
      const hook = spawn(program, [...programArgs, "hook", "opencode"], {
        env: { ...process.env, ...env },
        stdio: ["pipe", "pipe", "ignore"],
        windowsHide: true,
      });
      let output = "";
      hook.stdout.setEncoding("utf8").on("data", (text) => {
        output += text;
      });
      // A hook that fails leaves opencode's own prompt to do its job.
      hook.on("error", () => {}).on("close", () => done(output));
      hook.stdin.on("error", () => {}).end(JSON.stringify({ ...input, directory, worktree }));
      return hook;
    }

    async function reply(id: string, output: string): Promise<void> {
      waitingHooks.delete(id);
      if (output !== "") await client._client.post(JSON.parse(output));
    }

    return {
      async "tool.execute.before"(call: { sessionID: string; callID: string }, { args }: { args: unknown }) {
        argsByCall.set(callKey(call.sessionID, call.callID), args);
        for (const oldest of [...argsByCall.keys()].slice(0, -ARGS_KEPT)) argsByCall.delete(oldest);
      },

      async event({ event }: { event: HostEvent }) {
        const [subject, happening] = event.type.split(".");
        if (!subjects.includes(subject ?? "")) return;
        const { id = "", requestID = "", sessionID, tool } = event.properties;
        if (happening === "asked") {
          const input = { ...event, args: argsByCall.get(callKey(sessionID, tool?.callID)) };
          waitingHooks.set(
            id,
            runHook(input, (output) => reply(id, output).catch(() => {})),
          );
        } else if (happening === "replied" || happening === "rejected") {
          // The first hook takes its card down. The signal is for a card that was not up yet.
          runHook(event, () => waitingHooks.get(requestID)?.kill());
        }
      },

      async dispose() {
        for (const hook of waitingHooks.values()) hook.kill();
      },
    };
  };
}
