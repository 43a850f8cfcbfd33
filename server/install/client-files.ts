import { type Client, thisSystem } from "./clients.ts";
import { ConfigFile } from "./config-file.ts";

/** One client's configuration files. Each is read once, so that edits to different parts of a file add up. */
export class ClientFiles {
  private readonly files = new Map<string, ConfigFile>();

  constructor(
    readonly client: Client,
    readonly system = thisSystem(),
  ) {}

  open(name: string): ConfigFile {
    const file = this.files.get(name) ?? new ConfigFile(name);
    this.files.set(name, file);
    return file;
  }

  /** In the order in which they were first opened. */
  get opened(): ConfigFile[] {
    return [...this.files.values()];
  }
}
