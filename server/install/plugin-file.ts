import { rmSync } from "node:fs";
import type { PluginOptions, PluginSetup } from "../hosts/shared/setup.ts";
import { InputError } from "../protocol/errors.ts";
import type { ClientFiles } from "./client-files.ts";
import { readUserFile, replaceUserFile } from "./user-file.ts";

/** popask's plugin in a client's folder of plugins. Like a `ConfigFile`, it changes only in memory until `save`. */
export class PluginFile {
  /** Undefined where there is no file, or one that popask did not write. */
  readonly installed: ReturnType<PluginSetup["read"]>;
  readonly edits = ["Write the plugin that this command shows with --print"];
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

  set(options: PluginOptions): void {
    if (this.bytes && !this.installed) throw new InputError(`${this.name} was not written by popask. Rename it.`);
    this.text = this.setup.write(options);
  }

  /** Returns the name of the backup, if there was a file to back up. */
  save(): string | undefined {
    return replaceUserFile(this.name, this.bytes, Buffer.from(this.text ?? ""));
  }

  /** Acts at once. Returns whether there was a plugin of popask's. */
  delete(): boolean {
    if (this.installed) rmSync(this.name);
    return this.installed !== undefined;
  }
}

export function openPlugin({ client, system }: ClientFiles): PluginFile | undefined {
  return client.plugin && new PluginFile(client.plugin.file(system), client.plugin);
}
