import type { ModelApi } from "./model-apis.ts";
import type { Scenario } from "./scenario.ts";

export interface RealClient {
  package: string;
  command: string;
  /** Its name for `popask install`, where that is not its name here. */
  installAs?: string;
  api: ModelApi;
  /** The files in its HOME that point it at the model at `url`, and let it start with no dialog. */
  files(url: string, project: string): Record<string, string>;
  env(url: string): Record<string, string>;
  /** They start it in its interactive mode, with a first message. */
  args: string[];
  /** They stop a service that the client leaves running. */
  stopArgs?: string[];
  /** Each run is one session, after `popask install` with these flags. */
  runs: { flags: string[]; args?: string[]; scenarios: Scenario[] }[];
}

export const FIRST_WORDS = "Set up the project.";
export const DUMMY_KEY = "not-a-real-key-for-a-scripted-model";

export const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;
