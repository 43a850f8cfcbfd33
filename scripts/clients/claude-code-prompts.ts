import { join } from "node:path";
import { approve, databases, type HostPrompt, pickSecond } from "./prompt-scenarios.ts";

export const ASK = /^AskUserQuestion$/;
export const question = { ...databases, multiSelect: false };

export const questionPrompt: HostPrompt = {
  name: "a question",
  title: databases.question,
  raise: ({ model }) => model.call(ASK, { questions: [question] }),
  answerInWindow: pickSecond,
  heardFromWindow: [/Postgres/, /With pgvector/],
  inTerminal: /enter to select/i,
  keys: ["Enter"],
  heardFromTerminal: [/SQLite/],
};

export const commandPrompt: HostPrompt = {
  name: "a command",
  title: /^Run: /,
  raise: ({ model }, mark) => model.call(/^Bash$/, { command: `touch ${mark}`, description: "Make a file" }),
  answerInWindow: approve,
  inTerminal: /Do you want to proceed/,
  keys: ["Enter"],
  makesFile: true,
};

export const writePrompt: HostPrompt = {
  ...commandPrompt,
  name: "a write",
  title: /^Create mark/,
  raise: ({ model, project }, mark) => model.call(/^Write$/, { file_path: join(project, mark), content: "one\n" }),
  inTerminal: /Do you want to create/,
};

export const planPrompt: HostPrompt = {
  name: "a plan",
  title: "Plan",
  async raise({ model }, mark) {
    await model.call(/^EnterPlanMode$/, {});
    const [file_path] = /\/[^\s"\\]*\/plans\/[\w-]+\.md/.exec(await model.heard()) ?? [];
    if (file_path) await model.call(/^Write$/, { file_path, content: `# Plan\n\n1. Add ${mark}\n` });
    await model.call(/^ExitPlanMode$/, {});
  },
  async answerInWindow(ui) {
    await ui.edit("# Plan\n\n1. Add tests first\n");
    await ui.approve();
  },
  heardFromWindow: [/approved/, /Add tests first/],
  inTerminal: /Would you like to proceed/,
  keys: ["Down", "Enter"],
  heardFromTerminal: [/approved/],
};
