import { unlinkSync } from "node:fs";
import type { PluginOptions, PluginSetup } from "../hosts/shared/setup.ts";
import { InputError } from "../protocol/errors.ts";
import type { ClientFiles } from "./client-files.ts";
import { readUserFile, replaceUserFile } from "./user-file.ts";

/** popask's plugin in a client's folder of plugins. Like a `ConfigFile`, it changes only in memory until `save`. */
export class PluginFile {
  /** Undefined where there is no file, or one that popask did not write. */
  readonly installed: ReturnType<PluginSetup["read"]>;
  text: string | undefined;
  private readonly bytes: Buffer | undefined;

  constructor(
    readonly name: string,
    private readonly setup: PluginSetup,
  ) {
    this.bytes = readUserFile(name);
    this.text = this.bytes?.toString();
    this.installed = setup.read(this.text ?? "");
  }

  get isChanged(): boolean {
    return this.text !== this.bytes?.toString();
  }

  get edits(): string[] {
    return [this.isDeleted ? "Delete the file" : "Write the plugin that this command shows with --print"];
  }

  get isDeleted(): boolean {
    return this.text === undefined;
  }

  set(options: PluginOptions): void {
    if (this.bytes && !this.installed) throw new InputError(`${this.name} was not written by popask. Rename it.`);
    this.text = this.setup.write(options);
  }

  remove(): void {
    if (this.installed) this.text = undefined;
  }

  /** Returns the name of the backup, if there was a file to back up. */
  save(): string | undefined {
    if (this.text !== undefined) return replaceUserFile(this.name, this.bytes, Buffer.from(this.text));
    unlinkSync(this.name);
    return undefined;
  }
}

export function openPlugin({ client, system }: ClientFiles): PluginFile | undefined {
  return client.plugin && new PluginFile(client.plugin.file(system), client.plugin);
}
