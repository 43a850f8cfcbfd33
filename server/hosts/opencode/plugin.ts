import { createSetup } from "./plugin-2.ts";
import { type Options, Relay, type RelayedEvent } from "./relay.ts";

/** The part of opencode 1's plugin API that is used here. Its typed client has no methods for these replies. */
interface PluginInput {
  client: { _client: { post(request: { url?: string; body?: unknown }): Promise<{ error?: unknown } | undefined> } };
  directory: string;
  worktree: string;
}

interface HostEvent extends RelayedEvent {
  properties: RelayedEvent["properties"] & {
    tool?: { callID: string };
    info?: { id: string; parentID?: string };
    part?: { sessionID: string; type: string; text?: string; time?: { end?: number } };
    error?: { name: string; data?: { message?: string } };
  };
}

interface ChatMessage {
  message: { agent?: string; model?: unknown };
  parts: { text?: string; synthetic?: boolean }[];
}

function pass(relay: Relay, event: HostEvent): void {
  const { type, properties } = event;
  const { sessionID = "", tool, info, part, error } = properties;
  if (/^(question|permission)\.asked$/.test(type)) relay.asked(event, tool?.callID);
  else if (/^(question|permission)\.(replied|rejected)$/.test(type)) relay.replied(event);
  else if (type === "session.created" && info) relay.noteSession(info.id, info.parentID);
  else if (type === "session.deleted" && info) relay.sessionEnded(info.id);
  else if (type === "message.part.updated" && part?.type === "text" && part.time?.end)
    relay.noteText(part.sessionID, part.text ?? "");
  else if (type === "session.idle") relay.turnEnded(sessionID);
  else if (error?.name === "MessageAbortedError") relay.turnEnded(sessionID, { interrupted: true });
  // opencode compacts a conversation that has grown too long, and goes on.
  else if (type === "session.error" && error?.name !== "ContextOverflowError") {
    relay.turnEnded(sessionID, { error: error?.data?.message ?? error?.name ?? "" });
  }
}

/** The plugin for opencode 1. */
export function createPlugin(options: Options) {
  return async ({ client, directory, worktree }: PluginInput) => {
    /** A prompt that names no agent would take a session out of its plan mode. */
    const settings = new Map<string, ChatMessage["message"]>();
    const relay = new Relay(options, {
      directory,
      worktree,
      async act({ wake, ...reply }, { sessionID = "" }) {
        const body = { ...settings.get(sessionID), parts: [{ type: "text", text: wake }] };
        const response = await client._client.post(wake ? { url: `/session/${sessionID}/prompt_async`, body } : reply);
        if (response?.error) throw new Error("opencode refused the request.");
      },
    });
    return {
      async "tool.execute.before"(call: { sessionID: string; callID: string }, { args }: { args: unknown }) {
        relay.noteCall(call.sessionID, call.callID, args);
      },
      async "chat.message"({ sessionID }: { sessionID: string }, { message: { agent, model }, parts }: ChatMessage) {
        settings.set(sessionID, { agent, model });
        relay.turnStarted(sessionID, parts.find(({ text, synthetic }) => text && !synthetic)?.text ?? "");
      },
      event: async ({ event }: { event: HostEvent }) => pass(relay, event),
      dispose: async () => relay.close(),
    };
  };
}

/** One default export for both lines: opencode 1 runs `server`, and opencode 2 runs `setup`. */
export function definePlugin(options: Options) {
  return { id: "popask", server: createPlugin(options), setup: createSetup(options) };
}
