import * as z from "zod";

/** Who a hook speaks for, in its host's terms. */
export const hookCallerSchema = z.object({
  session: z.string().optional(),
  /** The host's id for a subagent, whose prompts and tool calls are its own. */
  subagent: z.string().optional(),
  projects: z.array(z.string()),
  hostPid: z.int().optional(),
});

/** What marks a request as one of a host's own prompts, asked by a hook that ends with it. */
export const hostPromptSchema = z.object({
  session: z.string(),
  subagent: hookCallerSchema.shape.subagent,
  topic: z.enum(["question", "plan", "permission"]),
  /** The same for this prompt and for the host's later word that its tool call has ended. */
  call: z.string(),
  /** The host shows its own prompt meanwhile, and takes whichever answer comes first. */
  inTerminal: z.boolean(),
  /** The host's hooks can bring the model a message, or have it take the card over for an Explain. */
  reachesModel: z.boolean(),
  /** Facts to show above the request, such as a command's folder. */
  details: z.array(z.object({ label: z.string(), text: z.string() })).optional(),
  /** The host's ways to go on after an approval. The first is the default. */
  modes: z.array(z.string()).optional(),
  /** Each lasting permission on offer, spelled out to follow "Always allow". */
  rules: z.array(z.string()).optional(),
});

/** What the person chose beside an approval, as places in the prompt's lists. */
export const hostChoicesSchema = z.object({ mode: z.int().min(0), rules: z.array(z.int().min(0)) });

/** How a tool call ended. The last two say whether the host took the answer that popask gave it. */
export const callEndSchema = z.enum(["ran", "refused", "as_answered", "reply_failed"]);

export type HookCaller = z.infer<typeof hookCallerSchema>;
export type HostPrompt = z.infer<typeof hostPromptSchema>;
export type HostChoices = z.infer<typeof hostChoicesSchema>;
export type CallEnd = z.infer<typeof callEndSchema>;
