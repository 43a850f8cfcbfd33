import { setTimeout as delay } from "node:timers/promises";
import type { DraftEdit } from "../../server/protocol/page-calls.ts";
import type { Draft } from "../../server/protocol/records.ts";
import { DraftKeeper } from "../../web/card/drafts.ts";
import { connectAgent } from "../lib/agent.ts";
import { type PageSocket, pageSocket } from "../lib/page-socket.ts";
import type { Counts, Run } from "./run.ts";

const QUESTIONS = ["Branch", "Owner", "Region", "Reason"].map((question) => ({ question }));
const OFFLINE_CHANCE = 0.1;
const SETTLES_WITHIN = 30_000;

const textsOf = ({ value }: Draft) =>
  QUESTIONS.map((_question, index) => (value as ({ text: string } | null)[] | undefined)?.[index]?.text ?? "");

const isOpen = (page?: PageSocket): page is PageSocket =>
  page !== undefined && page.socket.readyState === page.socket.OPEN;

/** The page's own draft keeper, on a connection that it renews as the page does. */
class Browser {
  readonly keeper: DraftKeeper;
  private unsaved?: DraftEdit[];
  offlineUntil = 0;
  private page?: PageSocket;
  private closed = false;

  constructor(private readonly id: string) {
    this.keeper = new DraftKeeper(id, {
      saveEdits: (_id, edits) => this.save(edits),
      readLocalEdits: () => this.unsaved,
      writeLocalEdits: (_id, edits) => {
        this.unsaved = edits;
      },
    });
  }

  async stayConnected(link: string, token?: string): Promise<void> {
    while (!this.closed) {
      await delay(30);
      if (Date.now() < this.offlineUntil) this.page?.socket.terminate();
      else if (!isOpen(this.page)) await this.connect(link, token);
    }
    this.page?.socket.terminate();
  }

  close(): void {
    this.closed = true;
  }

  private async connect(link: string, token?: string): Promise<void> {
    const page = await pageSocket(link, token).catch(() => undefined);
    // Events and replies must be taken in the order in which they came, as the page takes them.
    page?.socket.on("message", () => {
      for (const event of page.events.splice(0)) if (event.event === "draft") this.keeper.receive(event.draft);
    });
    const reply = page && (await untilClosed(page, page.call("card", { id: this.id, withContent: true })));
    if (reply?.result?.draft) this.keeper.receive(reply.result.draft);
    this.page = page;
  }

  private async save(edits: DraftEdit[]): Promise<Draft> {
    while (!this.closed) {
      const { page } = this;
      const reply = isOpen(page) ? await untilClosed(page, page.call("draft", { id: this.id, edits })) : undefined;
      if (reply?.error) throw new Error(reply.error);
      if (reply?.result) return reply.result;
      await delay(30);
    }
    throw new Error("The browser has closed.");
  }
}

/** Gives nothing if the socket closes first. */
function untilClosed<T>({ socket }: PageSocket, reply: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve) => {
    if (socket.readyState === socket.CLOSED) resolve(undefined);
    const onClose = () => resolve(undefined);
    socket.once("close", onClose);
    reply.then(resolve).finally(() => socket.off("close", onClose));
  });
}

/** Opens a form in two browsers, before anything is killed. The function that it returns types in both. */
export async function openForm({ home, random, goesOn }: Run): Promise<() => Promise<Counts>> {
  const agent = await connectAgent(home.server, { env: { POPASK_WAIT_SECONDS: "0.1" } });
  const { id = "" } = await agent.call("request_user_input", { questions: QUESTIONS, project_directory: "/soak/form" });
  const [desk, phone] = [new Browser(id), new Browser(id)];
  const connections: Promise<void>[] = [];
  for (const browser of [desk, phone]) {
    const link = await home.url();
    const first = await pageSocket(link);
    await first.close();
    connections.push(browser.stayConnected(link, first.snapshot.token));
  }

  return async () => {
    const lastWritten = QUESTIONS.map(() => "");
    // Words leave this set only when a person who has them on screen types over them.
    const owed = new Set<string>();
    let edits = 0;
    while (goesOn()) {
      const [browser, index] = [random() < 0.5 ? desk : phone, Math.floor(random() * QUESTIONS.length)];
      const [shown, words] = [textsOf(browser.keeper.draft.value), `<${++edits}>`];
      browser.keeper.change({ value: shown.with(index, words).map((text) => (text ? { text } : null)) });
      lastWritten[index] = words;
      owed.delete(shown[index] ?? "");
      owed.add(words);
      if (random() < OFFLINE_CHANCE) browser.offlineUntil = Date.now() + random() * 2000;
      await delay(20 + random() * 300);
    }

    const count = () => {
      const drafts = [desk, phone].map(({ keeper }) => keeper.stored);
      const wrong = drafts.flatMap((draft) => textsOf(draft).filter((text, index) => text !== lastWritten[index]));
      const lost = drafts.flatMap((draft) => {
        const kept = [...textsOf(draft), ...(draft.replaced ?? []).map(({ text }) => text)];
        return [...owed].filter((words) => !kept.includes(words));
      });
      return { "fields wrong": wrong.length, "words lost": lost.length };
    };
    const deadline = Date.now() + SETTLES_WITHIN;
    while (Object.values(count()).some(Boolean) && Date.now() < deadline) await delay(100);
    const faults = count();
    for (const browser of [desk, phone]) browser.close();
    await Promise.all([...connections, agent.client.close()]);
    return { done: { "draft edits": edits }, faults };
  };
}
