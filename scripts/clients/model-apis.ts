export interface OfferedTool {
  name: string;
  namespace?: string;
}

/** What the model does next: say something, or call a tool. */
export interface Turn {
  text?: string;
  tool?: OfferedTool;
  args?: object;
}

/** The least of a model API that its client needs. */
export interface ModelApi<Request = unknown> {
  path: RegExp;
  tools(request: Request): OfferedTool[];
  /** The tool's result, once the request holds one. */
  result(request: Request): unknown;
  /** A turn, as the events of a streamed response. */
  events(turn: Turn): object[];
}

const CALL_ID = "call_1";

interface ResponsesTool {
  type: string;
  name: string;
  tools?: { name: string }[];
}

interface ResponsesRequest {
  tools?: ResponsesTool[];
  input: { type: string; tools?: ResponsesTool[]; output?: unknown }[];
}

/** OpenAI's Responses API, for Codex. */
export const responses: ModelApi<ResponsesRequest> = {
  path: /\/responses$/,
  tools: ({ tools = [], input }) =>
    [...tools, ...input.flatMap((item) => item.tools ?? [])].flatMap((tool) =>
      tool.type === "namespace"
        ? (tool.tools ?? []).map(({ name }) => ({ name, namespace: tool.name }))
        : [{ name: tool.name }],
    ),
  result: ({ input }) => input.find(({ type }) => type === "function_call_output")?.output,
  events({ text, tool, args }) {
    const item = tool
      ? { type: "function_call", call_id: CALL_ID, ...tool, arguments: JSON.stringify(args) }
      : { type: "message", role: "assistant", content: [{ type: "output_text", text }] };
    return [
      { type: "response.created", response: { id: "response_1" } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id: "response_1" } },
    ];
  },
};

interface GenerateContentRequest {
  tools?: { functionDeclarations?: { name: string }[] }[];
  contents: { parts: { functionResponse?: { response: unknown } }[] }[];
}

/** Google's generateContent, for Gemini CLI. */
export const generateContent: ModelApi<GenerateContentRequest> = {
  path: /:streamGenerateContent/,
  tools: ({ tools = [] }) => tools.flatMap((tool) => tool.functionDeclarations ?? []).map(({ name }) => ({ name })),
  result: ({ contents }) =>
    contents.flatMap(({ parts }) => parts).find((part) => part.functionResponse)?.functionResponse?.response,
  events({ text, tool, args }) {
    const part = tool ? { functionCall: { name: tool.name, args } } : { text };
    return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
  },
};

interface ChatRequest {
  tools?: { function: { name: string } }[];
  messages: { role: string; content: unknown }[];
}

/** OpenAI's chat completions, for opencode. */
export const chatCompletions: ModelApi<ChatRequest> = {
  path: /\/chat\/completions$/,
  tools: ({ tools = [] }) => tools.map((tool) => ({ name: tool.function.name })),
  result: ({ messages }) => messages.find(({ role }) => role === "tool")?.content,
  events({ text, tool, args }) {
    const call = tool && { name: tool.name, arguments: JSON.stringify(args) };
    const delta = call
      ? { tool_calls: [{ index: 0, id: CALL_ID, type: "function", function: call }] }
      : { content: text };
    return [
      { choices: [{ index: 0, delta: { role: "assistant", ...delta } }] },
      { choices: [{ index: 0, delta: {}, finish_reason: call ? "tool_calls" : "stop" }] },
    ];
  },
};
