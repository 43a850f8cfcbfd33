import { signal } from "@preact/signals";
import { messageOf } from "../../server/protocol/errors.ts";
import { limits } from "../../server/protocol/limits.ts";
import type { Attachment } from "../../server/protocol/records.ts";
import type { CardHost } from "./host.ts";

/** The attachments of one answer or message. */
export class Uploads {
  readonly underWay = signal(0);
  readonly fault = signal<string | undefined>(undefined);
  private queue: Promise<boolean> = Promise.resolve(true);

  constructor(
    private readonly host: Pick<CardHost, "upload" | "keepFile">,
    private readonly owner: () => string,
    readonly files: () => Attachment[],
    private readonly setFiles: (files: Attachment[]) => void,
    private readonly onStart?: () => void,
  ) {}

  add(files: File[]): void {
    this.onStart?.();
    if (this.underWay.value === 0) this.queue = Promise.resolve(true);
    this.fault.value = undefined;
    for (const file of files) {
      this.underWay.value++;
      this.queue = this.queue.then(async (allWell) => (await this.attach(file)) && allWell);
      this.host.keepFile?.(this.owner(), file, this.queue);
    }
  }

  remove(id: string): void {
    this.fault.value = undefined;
    this.setFiles(this.files().filter((file) => file.id !== id));
  }

  /** Whether the uploads under way all arrive. An answer must not leave without one that the person thinks it has. */
  async finished(): Promise<boolean> {
    return this.underWay.value === 0 || this.queue;
  }

  private async attach(file: File): Promise<boolean> {
    try {
      if (this.files().length >= limits.attachments) throw new Error("The limit is 10 attachments.");
      const attachment = await this.host.upload(file, this.owner());
      this.setFiles([...this.files(), attachment]);
      return true;
    } catch (error) {
      this.fault.value = `${file.name} was not attached. ${messageOf(error)}`;
      return false;
    } finally {
      this.underWay.value--;
    }
  }
}
