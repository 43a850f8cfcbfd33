import { type Options, Relay } from "./relay.ts";

interface HostEvent {
  type: string;
  location?: { directory: string };
  data: {
    sessionID: string;
    parentID?: string;
    id?: string;
    requestID?: string;
    reply?: string;
    action?: string;
    resources?: string[];
    save?: string[];
    metadata?: unknown;
    source?: { id: string };
    text?: string;
    error?: { message?: string };
  };
}

/** The part of opencode 2's plugin API that is used here. It has no call that answers a question. */
export interface Context {
  location: { directory: string };
  event: { subscribe(options: { signal: AbortSignal }): AsyncIterable<HostEvent> };
  permission: { reply(input: object): Promise<unknown> };
  session: {
    prompt(input: object): Promise<unknown>;
    hook(name: "prompt", run: (input: { sessionID: string; prompt: { text: string } }) => void): Promise<unknown>;
  };
  tool: {
    hook(
      name: "execute.before",
      run: (call: { sessionID: string; id: string; input: unknown }) => void,
    ): Promise<unknown>;
  };
}

function pass(relay: Relay, { type, data }: HostEvent): void {
  const { sessionID, id, action: permission, resources: patterns, save: always, metadata } = data;
  if (type === "permission.asked") {
    relay.asked({ type, properties: { id, sessionID, permission, patterns, always, metadata } }, data.source?.id);
  } else if (type === "permission.replied") relay.replied({ type, properties: data });
  else if (type === "session.created") relay.noteSession(sessionID, data.parentID);
  else if (type === "session.deleted" || type === "session.archived") relay.sessionEnded(sessionID);
  else if (type === "session.text.ended") relay.noteText(sessionID, data.text ?? "");
  else if (type === "session.execution.succeeded") relay.turnEnded(sessionID);
  else if (type === "session.execution.failed") relay.turnEnded(sessionID, { error: data.error?.message ?? "" });
  else if (type === "session.execution.interrupted") relay.turnEnded(sessionID, { interrupted: true });
}

/** The plugin for opencode 2. */
export function createSetup(options: Options) {
  return async (context: Context) => {
    const { directory } = context.location;
    const relay = new Relay(options, {
      directory,
      act: ({ wake, body }, { sessionID, id: requestID }) =>
        wake
          ? context.session.prompt({ sessionID, text: wake })
          : context.permission.reply({ sessionID, requestID, decision: body?.reply, message: body?.message }),
    });
    await context.tool.hook("execute.before", ({ sessionID, id, input }) => relay.noteCall(sessionID, id, input));
    await context.session.hook("prompt", ({ sessionID, prompt }) => relay.turnStarted(sessionID, prompt.text));
    const unloaded = new AbortController();
    const follow = async () => {
      for await (const event of context.event.subscribe({ signal: unloaded.signal })) {
        // One server runs every project, each with its own copy of the plugin.
        if ((event.location?.directory ?? directory) === directory) pass(relay, event);
      }
    };
    follow().catch(() => relay.close());
    return () => {
      unloaded.abort();
      relay.close();
    };
  };
}
