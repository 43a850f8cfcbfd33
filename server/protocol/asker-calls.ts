import * as z from "zod";
import type { Device, ListedDevice, PhoneCheck } from "./devices.ts";
import { callEndSchema, type HostChoices, hookCallerSchema, hostPromptSchema } from "./host-prompt.ts";
import type { KindName } from "./kinds/index.ts";
import { type ToDesktop, toFarHubSchema } from "./link.ts";
import { WITHDRAWAL_CODES } from "./reasons.ts";
import { type Agent, type Attachment, ID_PATTERN } from "./records.ts";
import type { Decision } from "./result-fields.ts";
import type { Result } from "./results.ts";
import { ROLE_NAMES } from "./roles.ts";
import type { EarlierSnapshot } from "./snapshot.ts";
import type { Validation } from "./validation.ts";
import { type DesktopDescription, WINDOW_MODES } from "./window-settings.ts";

/** Goes up when a hub can no longer serve the askers of earlier builds, which are then told to restart. */
export const PROTOCOL = 2;

export const idSchema = z.string().regex(ID_PATTERN, "is not an id that popask gave out");

const agentSchema: z.ZodType<Agent, Agent> = z.object({
  id: idSchema,
  process: idSchema,
  pid: z.int().positive(),
  name: z.string(),
  project: z.string(),
  conversation: z.string().optional(),
  role: z.enum(ROLE_NAMES),
  branch: z.string().optional(),
  title: z.string().optional(),
  session: z.string().optional(),
});

/** Names what a reply carried. Sent back once the reply has gone to a live call, even to a hub started since. */
const receiptSchema = z.array(
  z.object({ type: z.enum(["answer", "explain", "message"]), holder: idSchema, item: idSchema.optional() }),
);

/** Pictures that the asker has copied into the home, by the hash of their source. */
const images = z.record(z.string(), idSchema).optional();

const waitOptions = z.object({
  agent: agentSchema,
  /** When the call gives up. Absent, it never does. */
  until: z.number().optional(),
  /** False when the caller does not wait at all. */
  blocks: z.boolean(),
  /** False with browser `none`. */
  opensWindows: z.boolean(),
  startedByPerson: z.boolean().optional(),
  /** The same call again, after a lost connection. */
  retry: z.boolean().optional(),
});

/** Some of an asker's environment variables. */
const environment = z.record(z.string(), z.string());

const desktopSchema: z.ZodType<DesktopDescription, DesktopDescription> = z.object({
  mode: z.enum(WINDOW_MODES),
  permissionDelay: z.number(),
  browser: z.string().optional(),
  env: environment,
});

const deviceName = z
  .string()
  .trim()
  .regex(
    /^[^\p{Cc}\p{Bidi_C}-][^\p{Cc}\p{Bidi_C}]{0,39}$/u,
    "must be 1 to 40 printable characters, and not start with -",
  );

/** What an MCP process, a script or a hook may ask of the hub. */
export const askerCalls = {
  attach: z.object({
    protocol: z.literal(PROTOCOL),
    agents: z.array(agentSchema),
    receipts: z.array(receiptSchema),
    doubts: z.array(receiptSchema),
    hostPid: z.int().optional(),
    environment,
    desktop: desktopSchema.optional(),
  }),
  ask: waitOptions.extend({
    id: idSchema,
    spec: z.unknown(),
    key: z.string().optional(),
    follows: z.string().optional(),
    /** The agent's last approval with this title, which this one follows if changes to it were requested. */
    sameTitle: idSchema.optional(),
    prompt: hostPromptSchema.optional(),
    openFor: z.number().positive().optional(),
    /** Attachment ids, by the hash of the picture's source. */
    images,
  }),
  /** What git held in the round that an `ask` with these fields would follow. */
  lastSnapshot: z.object({ follows: z.string().optional(), sameTitle: idSchema.optional() }),
  /** Says whether an open approval's source still reads as shown, if the asker has looked. */
  sourceState: z.object({ id: idSchema, hasMoved: z.boolean().optional() }),
  wait: waitOptions.extend({ id: z.string().optional(), explanation: z.string().optional(), images }),
  report: z.object({
    agent: agentSchema,
    id: z.string(),
    status: z.enum(["executed", "execute_failed", "withdrawn"]),
    why: z.enum(WITHDRAWAL_CODES).optional(),
    detail: z.string().optional(),
    /** Whether a failure may open a window. */
    opensWindows: z.boolean(),
  }),
  list: z.object({ agent: agentSchema, query: z.string().optional() }),
  /** Earlier answers, perhaps only those of some projects or of one session, by its host's id. */
  decisions: z.object({ query: z.string(), projects: z.array(z.string()).optional(), session: z.string().optional() }),
  hook: hookCallerSchema,
  callEnded: z.object({ caller: hookCallerSchema, call: z.string(), end: callEndSchema }),
  /** Answered with the id to wake the agent for, or with nothing once another turn has started. */
  turnEnded: z.object({
    /** The id for the turn's card, which it gets only with a `message`. */
    id: idSchema,
    session: idSchema,
    at: z.number(),
    message: z.string().optional(),
    canWake: z.boolean(),
  }),
  handOver: z.object({ id: idSchema }),
  passOn: z.object({ id: idSchema, text: z.string() }),
  bind: z.object({ session: z.string(), id: z.string(), exclusive: z.boolean() }),
  cancel: z.object({ call: z.number() }),
  receipt: z.object({ receipt: receiptSchema, delivered: z.boolean() }),
  doubt: z.object({ receipt: receiptSchema }),
  validated: z.object({
    submission: idSchema,
    objections: z.array(z.object({ question: z.string(), message: z.string() })),
  }),
  hasPage: z.object({}),
  /** How it went with a window that this asker opens. */
  launch: z.object({ state: z.enum(["started", "cancelled", "failed"]) }),
  pauseChanged: z.object({}),
  /** From the far end of `popask connect`: windows go to its desktop until this connection ends. */
  linkDesktop: z.object({}),
  fromDesktop: z.object({ message: toFarHubSchema }),
  pair: z.object({ name: deviceName.optional(), environment }),
  devices: z.object({}),
  revoke: z.object({ name: z.string().optional(), all: z.boolean().optional() }),
  checkPhone: z.object({ environment }),
  stop: z.object({ replaced: z.boolean().optional() }),
};

export type AskerMethod = keyof typeof askerCalls;
export type AskerParams<M extends AskerMethod> = z.infer<(typeof askerCalls)[M]>;
/** The calls that give a `HubReply`, perhaps much later. */
export type ReplyingMethod = "ask" | "wait" | "report" | "list" | "hook" | "handOver" | "passOn" | "turnEnded";

interface AskerResults extends Record<ReplyingMethod, HubReply> {
  /** The link that pairs one browser. */
  pair: string;
  devices: ListedDevice[];
  revoke: Device[];
  checkPhone: PhoneCheck;
  decisions: { decisions: Decision[]; hasMore: boolean };
  lastSnapshot: EarlierSnapshot | null;
  sourceState: { isOpen: boolean; hasPage: boolean };
}

export type AskerApi = {
  [M in AskerMethod]: { params: AskerParams<M>; result: M extends keyof AskerResults ? AskerResults[M] : unknown };
};
export type WaitOptions = z.infer<typeof waitOptions>;
export type Receipt = z.infer<typeof receiptSchema>;

export interface HubReply {
  result: Result;
  kind?: KindName;
  receipt: Receipt;
  /** Everything attached to the result and its updates. */
  attachments: Attachment[];
  /** No page has shown the request. */
  unseen?: boolean;
  /** How long there has been no sign of the person. */
  quietFor?: number;
  /** The request has waited for minutes, and its answer will wake the agent, so the agent need not wait. */
  willWake?: boolean;
  /** The result belongs to an earlier round, and the new one was not shown. */
  earlierRound?: boolean;
  hostChoices?: HostChoices;
}

export type AskerEvent =
  | { event: "accepted"; call: number; id?: string }
  | ({ event: "validate" } & Validation)
  | { event: "open"; id: string }
  | { event: "toDesktop"; message: ToDesktop }
  | { event: "stopping"; replaced: boolean };
