import { isDeepStrictEqual } from "node:util";
import { distFile } from "../home/package.ts";
import type { Feature, HookEntry, HookSetup } from "../hosts/shared/setup.ts";
import type { ClientFiles } from "./client-files.ts";
import type { ConfigFile } from "./config-file.ts";
import { listOf, type Path, type Table, tableOf } from "./format.ts";
import { hookCommand, hookWords, isOneCommand, runsHook, runsOnlyHook, TURNS_FLAG, wordsOf } from "./hook-command.ts";
import type { Launch } from "./lasting-paths.ts";

export interface InstalledHook extends HookEntry {
  path: Path;
  /** The program and its arguments. */
  words: string[];
}

/** popask's hooks in a client's file of hooks. */
export class Hooks {
  readonly file: ConfigFile;
  private readonly ownPaths: string[];

  /** `knownPaths` tell popask's hook from another tool's `cli.js hook cursor` when no folder on its path is named popask. */
  constructor(
    private readonly files: ClientFiles,
    private readonly setup: HookSetup,
    knownPaths: string[],
  ) {
    this.file = files.open(setup.file(files.system));
    this.ownPaths = [process.execPath, distFile("cli.js"), ...knownPaths];
  }

  installed(): InstalledHook[] {
    return this.all().filter((hook) => this.isOurs(hook));
  }

  /** The events on which a command of the person's own runs popask's hook. Such a command is never changed. */
  wrappedEvents(): string[] {
    const wrappers = this.all().filter(
      (hook) => !this.isOurs(hook) && runsHook(hook.words, this.files.client.name, this.ownPaths),
    );
    return [...new Set(wrappers.map(({ event }) => event))];
  }

  /** A warning for each event on which popask's hook can run twice. */
  doubles(): string[] {
    const ownEvents = this.installed().map(({ event }) => event);
    return this.wrappedEvents()
      .filter((event) => ownEvents.includes(event))
      .map((event) => `Your own ${event} hook in ${this.file.name} runs popask too. Remove one, or it may run twice.`);
  }

  features(): Feature[] {
    return [...new Set(this.installed().flatMap((hook) => (hook.turns ? "turns" : this.setup.featuresOf(hook))))];
  }

  /** Adds what is missing, and points every hook at `launch`. A matcher changes only with `resetMatchers`. */
  set(features: Feature[], launch: Launch, home: string | undefined, resetMatchers: boolean): void {
    const wanted = this.setup.entriesFor(features);
    for (const entry of wanted) {
      const matches = ({ matcher }: HookEntry) => (matcher || "*") === (entry.matcher ?? "*");
      if (resetMatchers) this.removeWhere((hook) => hook.event === entry.event && !matches(hook));
      if (!this.installed().some(({ event }) => event === entry.event)) this.add(entry, launch, home);
    }
    for (const hook of this.installed()) {
      const { timeout = 0, turns, asyncRewake } = wanted.find(({ event }) => event === hook.event) ?? {};
      this.file.merge(hook.path, this.commandFields({ ...hook, turns }, launch, home));
      if (asyncRewake) this.file.merge([...hook.path, "asyncRewake"], true);
      if (timeout > (hook.timeout ?? 0)) this.file.merge([...hook.path, "timeout"], timeout);
    }
  }

  /** Takes out each hook that `features` do not need, or need in another form. `set` then adds that form. */
  keepOnly(features: Feature[]): void {
    const [had, wanted] = [this.setup.entriesFor(this.features()), this.setup.entriesFor(features)];
    const entryIn = (entries: HookEntry[], { event }: HookEntry) => entries.find((entry) => entry.event === event);
    this.remove((hook) => !isDeepStrictEqual(entryIn(had, hook), entryIn(wanted, hook)));
  }

  remove(isUnwanted: (hook: InstalledHook) => boolean = () => true): void {
    const events = this.installed().map(({ event }) => event);
    this.removeWhere(isUnwanted);
    for (const event of events) this.file.removeIfEmpty(["hooks", event]);
    if (events.length > 0 && !this.setup.required?.hooks) this.file.removeIfEmpty(["hooks"]);
  }

  /** The file as it would be with nothing but popask's hooks. */
  alone(features: Feature[], launch: Launch, home: string | undefined): Table {
    const lists = this.setup.entriesFor(features).map((entry) => [entry.event, [this.item(entry, launch, home)]]);
    return { ...this.setup.required, hooks: Object.fromEntries(lists) };
  }

  private all(): InstalledHook[] {
    return Object.keys(tableOf(this.file.get(["hooks"]))).flatMap((event) => this.hooksOf(event));
  }

  private itemsOf(list: Path): Path[] {
    return listOf(this.file.get(list)).map((_item, index) => [...list, index]);
  }

  private hooksOf(event: string): InstalledHook[] {
    return this.itemsOf(["hooks", event]).flatMap((item) => {
      const { matcher } = tableOf(this.file.get(item));
      const paths = this.setup.grouped ? this.itemsOf([...item, "hooks"]) : [item];
      return paths.map((path) => {
        const { command, args, timeout, asyncRewake } = tableOf(this.file.get(path));
        const words = Array.isArray(args) ? [command, ...args].map(String) : wordsOf(String(command));
        return {
          event,
          path,
          matcher: typeof matcher === "string" ? matcher : undefined,
          timeout: typeof timeout === "number" ? timeout : undefined,
          withoutShell: Array.isArray(args),
          words,
          turns: words.at(-1) === TURNS_FLAG,
          asyncRewake: asyncRewake === true,
        };
      });
    });
  }

  private isOurs({ path, words, withoutShell }: InstalledHook): boolean {
    const isAlone = withoutShell || isOneCommand(String(this.file.get([...path, "command"])));
    return isAlone && runsOnlyHook(words, this.files.client.name, this.ownPaths);
  }

  private commandFields({ withoutShell, turns }: HookEntry, launch: Launch, home: string | undefined): Table {
    const { client, system } = this.files;
    const flags = turns ? [TURNS_FLAG] : [];
    if (!withoutShell)
      return { command: [hookCommand(client.name, launch, system.platform, home), ...flags].join(" ") };
    const [command, ...args] = [...hookWords(client.name, launch, system.platform, home), ...flags];
    return { command, args };
  }

  private item(entry: HookEntry, launch: Launch, home: string | undefined): Table {
    const { matcher, timeout, statusMessage, asyncRewake } = entry;
    const hook = { ...this.commandFields(entry, launch, home), timeout, statusMessage, asyncRewake };
    return this.setup.grouped ? { matcher, hooks: [{ type: "command", ...hook }] } : hook;
  }

  private add(entry: HookEntry, launch: Launch, home: string | undefined): void {
    for (const [key, value] of Object.entries(this.setup.required ?? {})) {
      if (this.file.get([key]) === undefined) this.file.merge([key], value);
    }
    const list = ["hooks", entry.event];
    this.file.merge([...list, this.itemsOf(list).length], this.item(entry, launch, home));
  }

  /** A group that holds the person's hooks too stays. */
  private removeWhere(isUnwanted: (hook: InstalledHook) => boolean): void {
    for (const { path } of this.installed().filter(isUnwanted).toReversed()) {
      const isAloneInGroup = this.setup.grouped && this.itemsOf(path.slice(0, -1)).length === 1;
      this.file.remove(isAloneInGroup ? path.slice(0, -2) : path);
    }
  }
}

export function openHooks(files: ClientFiles, knownPaths: string[]): Hooks | undefined {
  return files.client.hooks && new Hooks(files, files.client.hooks, knownPaths);
}
