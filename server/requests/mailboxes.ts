import { InputError } from "../protocol/errors.ts";
import { limits } from "../protocol/limits.ts";
import { type Agent, isQueued, type Mailbox, type Message } from "../protocol/records.ts";
import { roleOf } from "../protocol/roles.ts";
import type { Needs } from "./services.ts";

const DELIVERED_MESSAGES_KEPT = 20;

/** The person's messages to each agent. A mailbox is in memory while its agent is attached or a message is queued. */
export class Mailboxes {
  private readonly loaded = new Map<string, Mailbox>();

  constructor(private readonly needs: Needs<"store" | "agents" | "clock" | "failed" | "onMailboxChange">) {
    for (const mailbox of needs.store.unreadMailboxes()) this.loaded.set(mailbox.agent.id, mailbox);
  }

  all(): Mailbox[] {
    return [...this.loaded.values()];
  }

  find(agentId: string): Mailbox | undefined {
    return this.loaded.get(agentId) ?? this.needs.store.readMailbox(agentId);
  }

  /** Loads the mailbox of an agent that has attached. Nothing is written until there is something to keep. */
  open(agent: Agent): Mailbox {
    const mailbox = { messages: [], sessions: [], ...this.find(agent.id), agent };
    this.loaded.set(agent.id, mailbox);
    return mailbox;
  }

  /** Unloads the mailbox of an agent that has left, unless a message is queued in it. */
  close(agent: Agent): Mailbox {
    const mailbox = this.open(agent);
    if (!mailbox.messages.some(isQueued)) this.loaded.delete(agent.id);
    return mailbox;
  }

  queued(agentId: string): Message[] {
    return this.loaded.get(agentId)?.messages.filter(isQueued) ?? [];
  }

  message(agentId: string, id: string): Message | undefined {
    return this.find(agentId)?.messages.find((message) => message.id === id);
  }

  /** No limit applies here, since words that came with an approval or were passed on cannot wait for room. */
  add(agent: Agent, message: Omit<Message, "sentAt">): void {
    const mailbox = this.find(agent.id) ?? this.open(agent);
    this.save({ ...mailbox, messages: [...mailbox.messages, { ...message, sentAt: this.needs.clock.now() }] });
  }

  /** Adds a message, or changes the one with its id. */
  write(agentId: string, message: Omit<Message, "sentAt">): void {
    const mailbox = this.find(agentId);
    if (!mailbox || !roleOf(mailbox.agent).comesBack) throw new InputError("That agent has gone.");
    if (message.text.trim() === "" && message.attachments.length === 0) throw new InputError("Write a message first.");
    const earlier = mailbox.messages.find(({ id }) => id === message.id);
    if (earlier && !isQueued(earlier)) throw new InputError("That message has been delivered already.");
    if (!earlier && this.queued(agentId).length >= limits.queuedMessages) {
      throw new InputError("This agent has reached the limit of 20 queued messages.");
    }
    if (earlier) this.changeMessage(agentId, message.id, message);
    else this.add(mailbox.agent, message);
  }

  takeBack(agentId: string, id: string): void {
    const mailbox = this.find(agentId);
    const message = mailbox?.messages.find((each) => each.id === id);
    if (!mailbox || !message) return;
    if (!isQueued(message)) throw new InputError("That message has been delivered already.");
    this.save({ ...mailbox, messages: mailbox.messages.filter((each) => each !== message) });
  }

  passOn(agentId: string, id: string): void {
    this.changeMessage(agentId, id, { passedOn: true });
    this.forwardPassedOn();
  }

  /** Queues each message that was passed on for an agent in its project, if there is one now. */
  forwardPassedOn(): void {
    const { agents, failed } = this.needs;
    for (const { agent: from } of this.all()) {
      const messages = this.queued(from.id).filter(({ passedOn }) => passedOn);
      if (messages.length === 0 || agents.isPresent(from)) continue;
      const follows = ({ agent }: Mailbox) =>
        agent.project === from.project && roleOf(agent).comesBack && agents.isPresent(agent);
      const successor = this.all().findLast(follows)?.agent;
      if (!successor) continue;
      try {
        for (const { id, text, attachments, corrects } of messages) {
          // A correction stays passed on, in case this successor leaves too.
          const message = { id, text, attachments, ...(corrects && { corrects, passedOn: true }) };
          // It is added before it is taken away, so that a crash between the two cannot lose it.
          if (!this.message(successor.id, id)) this.add(successor, message);
          this.takeBack(from.id, id);
        }
      } catch (error) {
        failed(error);
      }
    }
  }

  markDelivered(agentId: string, id: string): void {
    const mailbox = this.find(agentId);
    const message = mailbox?.messages.find((each) => each.id === id);
    if (!mailbox || !message || !isQueued(message)) return;
    // Set before saving: it has been delivered even if the disk refuses the write.
    message.deliveredAt = this.needs.clock.now();
    const firstKept = mailbox.messages.length - DELIVERED_MESSAGES_KEPT - this.queued(agentId).length;
    this.save({ ...mailbox, messages: mailbox.messages.filter((each, index) => isQueued(each) || index >= firstKept) });
  }

  takeBackCorrections(requestId: string): void {
    for (const { agent } of this.all()) {
      for (const { id, corrects } of this.queued(agent.id)) if (corrects === requestId) this.takeBack(agent.id, id);
    }
  }

  /** Deletes the delivered messages, for Clear history. */
  forgetDelivered(agentId: string): void {
    const mailbox = this.find(agentId);
    if (!mailbox || mailbox.messages.every(isQueued)) return;
    this.save({ ...mailbox, messages: mailbox.messages.filter(isQueued) });
    if (!this.needs.agents.isPresent(mailbox.agent)) this.close(mailbox.agent);
  }

  queueAgain(agentId: string, id: string): void {
    this.changeMessage(agentId, id, { deliveredAt: undefined, mayRepeat: true });
  }

  sharedRequests(agentId: string): string[] {
    return this.loaded.get(agentId)?.sharedRequests ?? [];
  }

  shareRequest(agentId: string, requestId: string): void {
    const mailbox = this.find(agentId);
    const shared = mailbox?.sharedRequests ?? [];
    if (mailbox && !shared.includes(requestId)) this.save({ ...mailbox, sharedRequests: [...shared, requestId] });
  }

  unshareRequest(agentId: string, requestId: string): void {
    const mailbox = this.find(agentId);
    if (!mailbox?.sharedRequests?.includes(requestId)) return;
    this.save({ ...mailbox, sharedRequests: mailbox.sharedRequests.filter((id) => id !== requestId) });
  }

  save(mailbox: Mailbox): void {
    this.needs.store.saveMailbox(mailbox);
    this.loaded.set(mailbox.agent.id, mailbox);
    this.needs.onMailboxChange(mailbox);
  }

  private changeMessage(agentId: string, id: string, change: Partial<Message>): void {
    const mailbox = this.find(agentId);
    const changed = (each: Message) => (each.id === id ? { ...each, ...change } : each);
    if (mailbox) this.save({ ...mailbox, messages: mailbox.messages.map(changed) });
  }
}
