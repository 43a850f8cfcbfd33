export interface OfferedTool {
  name: string;
  namespace?: string;
  /** It takes raw text, and no JSON. */
  isFreeform?: boolean;
}

/** What the model does next: say something, call a tool, or both. */
export interface Turn {
  text?: string;
  call?: { id: string; tool: OfferedTool; args: object | string };
}

/** The least of a model API that its client needs. */
export interface ModelApi<Request = unknown> {
  path: RegExp;
  tools(request: Request): OfferedTool[];
  /** All that has been added to the conversation since the model last spoke. */
  news(request: Request): unknown[];
  /** A turn, as the events of a streamed response. */
  events(turn: Turn): object[];
}

const after = <T>(list: T[], isModels: (item: T) => boolean) => list.slice(list.findLastIndex(isModels) + 1);

interface ResponsesTool {
  type: string;
  name: string;
  tools?: ResponsesTool[];
}

interface ResponsesRequest {
  tools?: ResponsesTool[];
  text?: { format?: object };
  input: { type: string; role?: string; tools?: ResponsesTool[] }[];
}

/** OpenAI's Responses API, for Codex. */
export const responses: ModelApi<ResponsesRequest> = {
  path: /\/responses$/,
  // Codex lists tools even when it only asks for a title, which it wants in a set format.
  tools: ({ tools = [], input, text }) =>
    (text?.format ? [] : [...tools, ...input.flatMap((item) => item.tools ?? [])]).flatMap((group) =>
      (group.tools ?? [group]).map(({ name, type }) => ({
        name,
        namespace: group.tools && group.name,
        isFreeform: type === "custom",
      })),
    ),
  news: ({ input }) => after(input, ({ type, role }) => role === "assistant" || type?.endsWith("_call")),
  events({ text, call }) {
    const items: object[] = text
      ? [{ type: "message", role: "assistant", content: [{ type: "output_text", text }] }]
      : [];
    if (call) {
      const { name, namespace, isFreeform } = call.tool;
      const body = isFreeform
        ? { type: "custom_tool_call", input: call.args }
        : { type: "function_call", arguments: JSON.stringify(call.args) };
      items.push({ call_id: call.id, name, namespace, ...body });
    }
    const response = { id: `response_${call?.id}` };
    return [
      { type: "response.created", response },
      ...items.map((item) => ({ type: "response.output_item.done", item })),
      { type: "response.completed", response },
    ];
  },
};

interface GenerateContentRequest {
  tools?: { functionDeclarations?: OfferedTool[] }[];
  contents: { role: string }[];
}

/** Google's generateContent, for Gemini CLI. */
export const generateContent: ModelApi<GenerateContentRequest> = {
  path: /:streamGenerateContent/,
  tools: ({ tools = [] }) => tools.flatMap((tool) => tool.functionDeclarations ?? []),
  news: ({ contents }) => after(contents, ({ role }) => role === "model"),
  events({ text, call }) {
    const part = call ? { functionCall: { name: call.tool.name, args: call.args } } : { text };
    return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
  },
};

interface ChatRequest {
  tools?: { function: OfferedTool }[];
  messages: { role: string }[];
}

/** OpenAI's chat completions, for opencode. */
export const chatCompletions: ModelApi<ChatRequest> = {
  path: /\/chat\/completions$/,
  tools: ({ tools = [] }) => tools.map((tool) => tool.function),
  news: ({ messages }) => after(messages, ({ role }) => role === "assistant"),
  events({ text, call }) {
    const tool_calls = call && [
      {
        index: 0,
        id: call.id,
        type: "function",
        function: { name: call.tool.name, arguments: JSON.stringify(call.args) },
      },
    ];
    return [
      { choices: [{ index: 0, delta: { role: "assistant", content: text, tool_calls } }] },
      { choices: [{ index: 0, delta: {}, finish_reason: call ? "tool_calls" : "stop" }] },
    ];
  },
};

/** Anthropic's Messages API, for Claude Code. */
export const messages: ModelApi<{ tools?: OfferedTool[]; messages: { role: string }[] }> = {
  path: /\/v1\/messages(\?|$)/,
  tools: ({ tools = [] }) => tools,
  news: ({ messages }) => after(messages, ({ role }) => role === "assistant"),
  events({ text, call }) {
    const said = text && { start: { type: "text", text: "" }, delta: { type: "text_delta", text } };
    const used = call && {
      start: { type: "tool_use", id: call.id, name: call.tool.name, input: {} },
      delta: { type: "input_json_delta", partial_json: JSON.stringify(call.args) },
    };
    const usage = { input_tokens: 1, output_tokens: 1 };
    const id = `message_${crypto.randomUUID()}`;
    return [
      {
        type: "message_start",
        message: { id, type: "message", role: "assistant", model: "scripted", content: [], usage },
      },
      ...[said || [], used ?? []].flat().flatMap(({ start, delta }, index) => [
        { type: "content_block_start", index, content_block: start },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ]),
      { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    ];
  },
};
