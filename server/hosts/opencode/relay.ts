// This runs inside opencode, so it does as little as it can: `popask hook opencode` does the work, under popask's Node.

import { type ChildProcess, spawn } from "node:child_process";

export interface Options {
  command: string[];
  env: Record<string, string>;
  prompts: boolean;
  permissions: boolean;
  turns?: boolean;
}

/** What the hook prints: a reply to a prompt, as a request to opencode 1's server, or the text that wakes a session. */
export interface HookOutput {
  url?: string;
  body?: { reply?: string; message?: string };
  wake?: string;
}

/** An event in opencode 1's form, or one of `turn.started`, `turn.ended`, `session.ended` and `reply.failed`. */
export interface RelayedEvent {
  type: string;
  properties: { id?: string; requestID?: string; sessionID?: string; [more: string]: unknown };
}

interface Instance {
  directory: string;
  worktree?: string;
  /** Rejects if opencode does not take it. */
  act(output: HookOutput, about: RelayedEvent["properties"]): Promise<unknown>;
}

/** With `--auto`, and in `opencode run`, opencode answers its own prompts. It has done so by this time. */
const ANSWERED_BY_ITSELF_WITHIN = 300;
const ARGS_KEPT = 50;

/** Passes one opencode instance's events to the hook, and the hook's output back. */
export class Relay {
  /** The prompts that nobody has answered, each with its hook once that has started. */
  private readonly open = new Map<string, { sessionID?: string; hook?: ChildProcess }>();
  /** The prompts to which popask has sent a reply that opencode has not refused. */
  private readonly replying = new Set<string>();
  private readonly argsByCall = new Map<string, unknown>();
  private readonly parents = new Map<string, string>();
  /** The sessions that are in a turn, with what the model last said in it. */
  private readonly turns = new Map<string, string>();
  private readonly sessions = new Set<string>();

  constructor(
    private readonly options: Options,
    private readonly instance: Instance,
  ) {}

  /** A model's provider makes the call's id, and some only count, so two sessions can have the same one. */
  noteCall(sessionID: string, callID: string, args: unknown): void {
    this.argsByCall.set(`${sessionID} ${callID}`, args);
    for (const oldest of [...this.argsByCall.keys()].slice(0, -ARGS_KEPT)) this.argsByCall.delete(oldest);
  }

  noteSession(sessionID: string, parentID: string | undefined): void {
    if (parentID) this.parents.set(sessionID, this.parents.get(parentID) ?? parentID);
  }

  noteText(sessionID: string, text: string): void {
    if (this.turns.has(sessionID)) this.turns.set(sessionID, text);
  }

  asked(event: RelayedEvent, callID = ""): void {
    const { id = "", sessionID } = event.properties;
    if (!(event.type === "question.asked" ? this.options.prompts : this.options.permissions)) return;
    const prompt: { sessionID?: string; hook?: ChildProcess } = { sessionID };
    this.open.set(id, prompt);
    setTimeout(() => {
      if (this.open.has(id)) prompt.hook = this.run(event, { args: this.argsByCall.get(`${sessionID} ${callID}`) });
    }, ANSWERED_BY_ITSELF_WITHIN);
  }

  replied(event: RelayedEvent): void {
    const { requestID = "" } = event.properties;
    const { hook } = this.open.get(requestID) ?? {};
    const isOwnReply = this.replying.delete(requestID);
    this.open.delete(requestID);
    // A second hook takes the card down. The first is then ended, in case it had not shown its card yet.
    if (hook) this.run(event, { isOwnReply }).on("close", () => hook.kill());
  }

  turnStarted(sessionID: string, text: string): void {
    if (this.parents.has(sessionID)) return;
    this.turns.set(sessionID, "");
    this.sessions.add(sessionID);
    this.run({ type: "turn.started", properties: { sessionID, text } });
  }

  /** opencode says nothing of the prompts of a turn that is aborted, so they end here. */
  turnEnded(sessionID: string, how: { error?: string; interrupted?: boolean } = {}): void {
    for (const [id, prompt] of this.open) {
      if (prompt.sessionID !== sessionID) continue;
      prompt.hook?.kill();
      this.open.delete(id);
    }
    const message = how.interrupted ? undefined : (how.error ?? this.turns.get(sessionID));
    const properties = { sessionID, message, failed: how.error !== undefined };
    if (this.turns.delete(sessionID)) this.run({ type: "turn.ended", properties });
  }

  sessionEnded(sessionID: string): void {
    if (this.sessions.delete(sessionID)) this.run({ type: "session.ended", properties: { sessionID } });
  }

  close(): void {
    for (const { hook } of this.open.values()) hook?.kill();
    this.open.clear();
    for (const sessionID of this.sessions) this.sessionEnded(sessionID);
  }

  private run(event: RelayedEvent, more: object = {}): ChildProcess {
    const { command, env, turns } = this.options;
    const { directory, worktree } = this.instance;
    const [program = "", ...args] = [...command, "hook", "opencode", ...(turns ? ["--turns"] : [])];
    const hook = spawn(program, args, {
      env: { ...process.env, ...env },
      stdio: ["pipe", "pipe", "ignore"],
      windowsHide: true,
    });
    let output = "";
    hook.stdout.setEncoding("utf8").on("data", (text) => {
      output += text;
    });
    // A hook that fails leaves opencode's own prompt to do its job.
    hook.on("error", () => {}).on("close", () => output && this.act(output, event));
    const parent = this.parents.get(event.properties.sessionID ?? "");
    hook.stdin.on("error", () => {}).end(JSON.stringify({ ...event, ...more, parent, directory, worktree }));
    return hook;
  }

  private async act(output: string, { properties }: RelayedEvent): Promise<void> {
    const { id = "", sessionID } = properties;
    try {
      if (this.open.has(id)) this.replying.add(id);
      await this.instance.act(JSON.parse(output), properties);
    } catch {
      this.replying.delete(id);
      this.run({ type: "reply.failed", properties: { sessionID, requestID: id } });
    }
  }
}
