import { InputError } from "../protocol/errors.ts";
import { limits } from "../protocol/limits.ts";
import type { Agent, Mailbox, Message } from "../protocol/records.ts";
import type { Clock } from "./clock.ts";
import type { Store } from "./store.ts";

const DELIVERED_MESSAGES_KEPT = 20;
const SESSIONS_KEPT = 50;
const ASKS_KEPT = 200;

/** The agents that this hub has met, whether they are still attached, and the person's messages to them. */
export class Roster {
  private readonly mailboxes = new Map<string, Mailbox>();
  /** The connection through which each present agent is attached. */
  private readonly attached = new Map<string, object>();
  /** Who last asked each recent request. With a key, that need not be its owner. */
  private readonly askers = new Map<string, string>();

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
    private readonly changed: (mailbox: Mailbox, presence: boolean) => void,
  ) {
    const unread = store.mailboxes().filter(({ messages }) => messages.some(({ deliveredAt }) => !deliveredAt));
    for (const mailbox of unread) this.mailboxes.set(mailbox.agent.id, mailbox);
  }

  all(): Mailbox[] {
    return [...this.mailboxes.values()];
  }

  isAttached(agentId: string): boolean {
    return this.attached.has(agentId);
  }

  /** After a container's restart, a new process often has the id of one that is gone. */
  isPidReused({ pid, process }: Agent): boolean {
    return this.all().some(
      ({ agent }) => this.isAttached(agent.id) && agent.pid === pid && agent.process !== process && !agent.script,
    );
  }

  attach(agent: Agent, asker: { clientPid?: number }): void {
    const known = this.mailbox(agent.id);
    if (known?.agent.project === agent.project && this.attached.get(agent.id) === asker) return;
    const mailbox = { messages: [], sessions: [], ...known, agent, clientPid: asker.clientPid };
    this.mailboxes.set(agent.id, mailbox);
    this.attached.set(agent.id, asker);
    this.changed(mailbox, true);
  }

  detach(asker: object): void {
    for (const mailbox of this.all()) {
      if (this.attached.get(mailbox.agent.id) !== asker) continue;
      this.attached.delete(mailbox.agent.id);
      if (this.queued(mailbox.agent.id).length === 0) this.mailboxes.delete(mailbox.agent.id);
      this.changed(mailbox, true);
    }
  }

  queued(agentId: string): Message[] {
    return this.mailboxes.get(agentId)?.messages.filter((message) => message.deliveredAt === undefined) ?? [];
  }

  message(agentId: string, id: string): Message | undefined {
    return this.mailbox(agentId)?.messages.find((message) => message.id === id);
  }

  /** Adds a message, or changes the one with its id. */
  write(agentId: string, message: Omit<Message, "sentAt">): void {
    const mailbox = this.mailbox(agentId);
    if (!mailbox || mailbox.agent.script) throw new InputError("That agent has gone.");
    if (message.text.trim() === "" && message.attachments.length === 0) throw new InputError("Write a message first.");
    const earlier = mailbox.messages.find(({ id }) => id === message.id);
    if (earlier?.deliveredAt !== undefined) throw new InputError("That message has been delivered already.");
    if (!earlier && this.queued(agentId).length >= limits.queuedMessages) {
      throw new InputError("This agent has reached the limit of 20 queued messages.");
    }
    const messages = earlier
      ? mailbox.messages.map((each) => (each === earlier ? { ...earlier, ...message } : each))
      : [...mailbox.messages, { ...message, sentAt: this.clock.now() }];
    this.save({ ...mailbox, messages });
  }

  takeBack(agentId: string, id: string): void {
    const mailbox = this.mailbox(agentId);
    const message = mailbox?.messages.find((each) => each.id === id);
    if (message?.deliveredAt !== undefined) throw new InputError("That message has been delivered already.");
    if (mailbox && message) this.save({ ...mailbox, messages: mailbox.messages.filter((each) => each !== message) });
  }

  markDelivered(agentId: string, id: string): void {
    const mailbox = this.mailbox(agentId);
    const message = mailbox?.messages.find((each) => each.id === id);
    if (!mailbox || !message || message.deliveredAt !== undefined) return;
    // Set before saving: it has been delivered even if the disk refuses the news.
    message.deliveredAt = this.clock.now();
    const kept = DELIVERED_MESSAGES_KEPT + this.queued(agentId).length;
    const recent = (each: Message, index: number) => !each.deliveredAt || index >= mailbox.messages.length - kept;
    this.save({ ...mailbox, messages: mailbox.messages.filter(recent) });
  }

  noteAsk(requestId: string, agentId: string): void {
    this.askers.set(requestId, agentId);
    for (const oldest of this.askers.keys()) {
      if (this.askers.size <= ASKS_KEPT) break;
      this.askers.delete(oldest);
    }
  }

  /** A hook saw this request in a result of its session, which is thus the asker's. An exclusive one ends earlier ones. */
  bind(requestId: string, session: string, exclusive: boolean): void {
    const mailbox = this.mailboxes.get(this.askers.get(requestId) ?? "");
    if (!mailbox || mailbox.sessions.includes(session)) return;
    this.save({ ...mailbox, sessions: exclusive ? [session] : [...mailbox.sessions, session].slice(-SESSIONS_KEPT) });
  }

  /** The agent that a hook speaks for, where that is certain. */
  forHook(hook: { session?: string; projects: string[]; clientPid?: number }): Agent | undefined {
    const present = this.all().filter(({ agent }) => this.isAttached(agent.id) && !agent.script);
    const only = (mailboxes: Mailbox[]) => (mailboxes.length === 1 ? mailboxes[0] : undefined);
    const bound = present.filter(({ sessions }) => hook.session !== undefined && sessions.includes(hook.session));
    // An agent that several chats share could mean any of them.
    if (bound.length > 0) return only(bound)?.sessions.length === 1 ? bound[0]?.agent : undefined;
    const inProject = present.filter(({ agent }) => hook.projects.includes(agent.project));
    const candidate = only(
      inProject.filter(({ clientPid }) => clientPid !== undefined && clientPid === hook.clientPid),
    );
    return candidate?.sessions.length === 0 ? candidate.agent : undefined;
  }

  private mailbox(agentId: string): Mailbox | undefined {
    return this.mailboxes.get(agentId) ?? this.store.readMailbox(agentId);
  }

  private save(mailbox: Mailbox): void {
    this.store.saveMailbox(mailbox);
    this.mailboxes.set(mailbox.agent.id, mailbox);
    this.changed(mailbox, false);
  }
}
