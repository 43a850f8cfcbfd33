import { existsSync, lstatSync, renameSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import type * as z from "zod";
import { readAttachment, removeAttachment } from "../home/attachments.ts";
import {
  errorCode,
  makeFolder,
  namesIn,
  newId,
  readOwnFile,
  removePath,
  replaceFile,
  syncFolder,
  writeOnce,
} from "../home/disk.ts";
import { Markers } from "../home/markers.ts";
import { isKindName } from "../protocol/kinds/index.ts";
import {
  type Attachment,
  copiedPictures,
  type Draft,
  ID_PATTERN,
  isQueued,
  type Mailbox,
  type Outcome,
  type Progress,
  type RequestRecord,
  type StoredRequest,
} from "../protocol/records.ts";
import { SETTLED_STATUSES } from "../protocol/result-fields.ts";
import { FORMAT, stored } from "../protocol/stored.ts";
import type { SecretFiles, Store } from "../requests/store.ts";
import { faultLine, type Log } from "./log.ts";
import { secretFilesIn } from "./secret-files.ts";

const serialize = (record: object) => JSON.stringify({ ...record, format: FORMAT });

/** What a later release might write, and this one cannot read. */
function isFromLaterRelease({ format, spec, status }: { format: number; spec?: { kind?: unknown }; status?: unknown }) {
  const isUnknownKind = typeof spec?.kind === "string" && !isKindName(spec.kind);
  const isUnknownStatus = typeof status === "string" && !SETTLED_STATUSES.some((known) => known === status);
  return format > FORMAT || (format === FORMAT && (isUnknownKind || isUnknownStatus));
}

/** Something other than a file has the name. Any other fault of the system says nothing about the file itself. */
const NOT_A_FILE = ["ELOOP", "EISDIR"];

/** Gives `undefined` for a file that is not there, and throws if the system will not let it be read just now. */
function readStored<T extends object>(path: string, schema: z.ZodType<T>): T | undefined | "damaged" | "too new" {
  try {
    const bytes = readOwnFile(path);
    if (!bytes) return undefined;
    const { format, ...record } = JSON.parse(new TextDecoder().decode(bytes));
    if (isFromLaterRelease({ format, ...record })) return "too new";
    return format === FORMAT ? schema.parse(record) : "damaged";
  } catch (error) {
    const code = errorCode(error);
    if (code !== undefined && !NOT_A_FILE.includes(code)) throw error;
    return "damaged";
  }
}

function holdsSoundRequest(folder: string): boolean {
  const request = readStored(join(folder, "request.json"), stored.request);
  return typeof request === "object" && typeof readStored(join(folder, "outcome.json"), stored.outcome) !== "string";
}

/** One folder for each request. docs/store.md describes the format. */
export class FileStore implements Store {
  readonly secrets: SecretFiles;
  private readonly active: Markers;
  private readonly failed: Markers;
  private readonly unread: Markers;

  constructor(
    readonly home: string,
    private readonly log: Log,
  ) {
    this.secrets = secretFilesIn(home, log);
    this.active = new Markers(join(home, "active"));
    this.failed = new Markers(join(home, "failed"));
    this.unread = new Markers(join(home, "unread"));
  }

  ids(): string[] {
    return namesIn(join(this.home, "requests")).filter((name) => ID_PATTERN.test(name));
  }

  path(id: string, file = ""): string {
    return join(this.home, "requests", id, file);
  }

  /** Takes back each sound request that an older hub has set aside, such as a form with a secret. */
  restoreSetAside(): void {
    for (const name of namesIn(join(this.home, "unreadable"))) {
      const [, id = ""] = /^requests-([^.]+)\.\w+$/.exec(name) ?? [];
      const folder = join(this.home, "unreadable", name);
      try {
        if (!ID_PATTERN.test(id) || existsSync(this.path(id)) || !holdsSoundRequest(folder)) continue;
        this.markActive(id);
        renameSync(folder, this.path(id));
        this.log(`took back unreadable/${name}`);
      } catch (error) {
        this.log(faultLine(error));
      }
    }
  }

  activeIds(): string[] {
    return this.active.values().filter((name) => ID_PATTERN.test(name));
  }

  readActive(id: string): RequestRecord | undefined {
    const record = this.read(id);
    if (record && record.progress.deliveredAt === undefined) return record;
    if (record || !existsSync(this.path(id, "request.json"))) this.retire(id);
    return undefined;
  }

  read(id: string): RequestRecord | undefined {
    if (!existsSync(this.path(id)) || !lstatSync(this.path(id)).isDirectory()) return undefined;
    const request = this.load(this.path(id, "request.json"), stored.request, this.path(id));
    if (request === null || request?.id !== id) return undefined;
    // With its outcome unreadable a request must not look open again, so the whole folder goes aside.
    const outcome = this.load(this.path(id, "outcome.json"), stored.outcome, this.path(id));
    if (outcome === null) return undefined;
    const progress = this.load(this.path(id, "progress.json"), stored.progress) ?? { owner: request.agent, thread: [] };
    return { request, outcome, progress };
  }

  create(request: StoredRequest): void {
    makeFolder(this.path(request.id));
    if (!lstatSync(this.path(request.id)).isDirectory())
      throw new Error(`${this.path(request.id)} is a symbolic link.`);
    // The marker comes first: one without a request is cleared at start, while the reverse would hide a request.
    this.markActive(request.id);
    if (!writeOnce(this.path(request.id, "request.json"), serialize(request))) {
      throw new Error(`Request ${request.id} is on disk in a form that this version of popask cannot read.`);
    }
    syncFolder(this.active.folder);
    syncFolder(dirname(this.path(request.id)));
  }

  settle(id: string, outcome: Outcome): Outcome {
    const path = this.path(id, "outcome.json");
    const standing = writeOnce(path, serialize(outcome)) ? outcome : this.load(path, stored.outcome);
    if (!standing) throw new Error(`${path} cannot be read.`);
    return standing;
  }

  /** Approvals whose failure the person has not seen. Markers find them without a read of the whole history. */
  unseenFailures(): RequestRecord[] {
    return this.failed.values().flatMap((id) => {
      try {
        const record = ID_PATTERN.test(id) ? this.read(id) : undefined;
        if (record?.progress.report?.unseen) return [record];
        this.failed.delete(id);
      } catch (error) {
        // Its marker stays, so it is read again for the next page.
        this.log(faultLine(error));
      }
      return [];
    });
  }

  saveProgress(id: string, progress: Progress): void {
    if (progress.report?.unseen) this.failed.add(id);
    replaceFile(this.path(id, "progress.json"), serialize(progress), { flush: true });
  }

  markActive(id: string): void {
    this.active.add(id);
  }

  retire(id: string): void {
    try {
      this.active.delete(id);
    } catch (error) {
      this.log(faultLine(error));
    }
  }

  readDraft(id: string): Draft | undefined {
    return this.load(this.path(id, "draft.json"), stored.draft) ?? undefined;
  }

  saveDraft(id: string, draft: Draft): void {
    replaceFile(this.path(id, "draft.json"), serialize(draft));
  }

  unreadMailboxes(): Mailbox[] {
    // The first release wrote no markers, so its mailboxes are read once to make them.
    const ids = existsSync(this.unread.folder) ? this.unread.values() : this.mailboxIds();
    return ids.flatMap((id) => {
      try {
        const mailbox = this.readMailbox(id);
        const isUnread = mailbox?.messages.some(isQueued) ?? false;
        this.markUnread(id, isUnread);
        return mailbox && isUnread ? mailbox : [];
      } catch (error) {
        // It is read again when its agent attaches.
        this.log(faultLine(error));
        return [];
      }
    });
  }

  readMailbox(agentId: string): Mailbox | undefined {
    return this.load(join(this.home, "agents", `${agentId}.json`), stored.mailbox) ?? undefined;
  }

  saveMailbox(mailbox: Mailbox): void {
    makeFolder(join(this.home, "agents"));
    const { id } = mailbox.agent;
    const isUnread = mailbox.messages.some(isQueued);
    // The marker comes first and goes last, so that a failed write cannot hide a queued message.
    if (isUnread) this.markUnread(id, true);
    replaceFile(join(this.home, "agents", `${id}.json`), serialize(mailbox), { flush: true });
    if (!isUnread) this.markUnread(id, false);
  }

  attachment(id: string) {
    return readAttachment(this.home, id);
  }

  haveSameBytes(a: Attachment, b: Attachment): boolean {
    if (a.size !== b.size) return false;
    const [left, right] = [a, b].map(({ id }) => readOwnFile(this.attachment(id)?.path ?? ""));
    return left !== undefined && right !== undefined && left.equals(right);
  }

  removeAttachment(id: string): void {
    removeAttachment(this.home, id);
  }

  /** Deletes a request with the files that belong to it, except those in `kept`. */
  remove(id: string, kept: Attachment[] = []): void {
    const files = this.filesOf(id).filter((file) => !kept.some((each) => each.id === file.id));
    // The request goes first, so that a crash half-way cannot leave it without its outcome.
    removePath(this.path(id, "request.json"));
    removePath(this.path(id));
    this.retire(id);
    for (const file of files) removeAttachment(this.home, file.id);
  }

  private filesOf(id: string): Attachment[] {
    const record = this.read(id);
    // A replaced request has handed on its draft and perhaps its explanations. Pruning takes any file that nobody got.
    if (record?.outcome?.replacedBy) return Object.values(record.request.images);
    const drafted = this.readDraft(id)?.files ?? [];
    const sent = [record?.outcome, ...(record?.progress.corrections ?? [])].flatMap((each) => each?.attachments ?? []);
    return [...(record ? copiedPictures(record) : []), ...sent, ...drafted];
  }

  mailboxIds(): string[] {
    const ids = namesIn(join(this.home, "agents")).map((name) => basename(name, ".json"));
    return ids.filter((id) => ID_PATTERN.test(id));
  }

  private markUnread(agentId: string, isUnread: boolean): void {
    // Even empty, the folder tells the next hub that this home has markers.
    makeFolder(this.unread.folder);
    if (isUnread) this.unread.add(agentId);
    else this.unread.delete(agentId);
  }

  /** Gives `undefined` for a file that is not there, and `null` for one that cannot be used. */
  private load<T extends object>(path: string, schema: z.ZodType<T>, pathToSetAside = path): T | undefined | null {
    const record = readStored(path, schema);
    if (record === "too new") this.log(`left ${relative(this.home, path)} alone: a newer popask wrote it`);
    if (record === "damaged") this.setAside(pathToSetAside);
    return typeof record === "string" ? null : record;
  }

  private setAside(path: string): void {
    const name = `${relative(this.home, path).replace(/[\\/]/g, "-")}.${newId("", 2)}`;
    try {
      makeFolder(join(this.home, "unreadable"));
      renameSync(path, join(this.home, "unreadable", name));
      this.log(`set aside unreadable/${name}`);
    } catch (error) {
      this.log(faultLine(error));
    }
  }
}
