import type { Feature } from "../hosts/shared/setup.ts";
import { CLIENTS, clientsWith } from "../install/clients.ts";

interface CommandHelp {
  /** What follows the command's name. */
  takes?: string;
  /** Its line in `popask --help`. */
  summary: string;
  /** What `popask COMMAND --help` adds. */
  details?: string;
}

const CLIENT_LIST = `Clients: ${CLIENTS.map(({ name }) => name).join(", ")}.`;
const forClients = (feature: Feature) => `For ${clientsWith(feature).join(", ")}.`;

const COMMANDS: Record<string, CommandHelp> = {
  install: {
    takes: "[CLIENT] [FLAGS]",
    summary: "Add popask to your clients, or bring it up to date there.",
    details: `With no client, it asks what to set up. With no terminal either, it lists the clients found.

  --prompts      The client's own questions and plans open in the window. ${forClients("prompts")}
  --permissions  So do its permission prompts. ${forClients("permissions")}
  --turns        You are told when it stops, and your answer wakes it where it can. ${forClients("turns")}
  --hook         Your messages reach the agent while it works. ${forClients("hook")}
  --print        Show what would be added, and write nothing.

--no-prompts, --no-permissions, --no-turns and --no-hook each take one of them out again.

${CLIENT_LIST}`,
  },
  uninstall: { takes: "CLIENT", summary: "Take out all that install added.", details: CLIENT_LIST },
  doctor: { summary: "Check the set-up, with a remedy for each fault.", details: "Exits 1 if it finds a fault." },
  demo: { summary: "Answer a sample question from a real MCP client." },
  ask: {
    takes: "[FLAGS] [OPTION...]",
    summary: "Ask from a shell script, and print the answer.",
    details: `  OPTION...           Ask for one pick. --multiple allows several, and --other free text.
  --file FILE         The same, from the JSON arguments of ask_user. - is stdin.
  --text QUESTION     Ask for text.
  --confirm QUESTION  Exit 0 for yes, 1 for no.
  --form FILE         Ask a form that is written as JSON, and print its values as JSON.

  --title TEXT        Head the card.
  --initial VALUE     Fill an answer in.
  --yes               Take each initial answer without asking, and leave out optional questions.
  --timeout SECONDS   Limit the wait.
  --json              Print the whole result.

Exit 0 answered, 1 skipped, 2 bad input, 3 window closed, 4 failure, 124 timed out, 130 interrupted.`,
  },
  review: {
    takes: "[FILE|--staged|RANGE]",
    summary: "Review a file or changes, and print your notes.",
    details: `With no argument, it shows the working tree. --json prints the whole result.
Exits 0 if you approve, and 1 if you do not, or if what you approved has changed since.`,
  },
  open: { takes: "[MACHINE]", summary: "Open the inbox in a window." },
  url: { summary: "Print a one-time link to the inbox." },
  status: { takes: "[--json]", summary: "Say which agents are working, waiting or stopped." },
  history: {
    takes: "[WORDS] [--all]",
    summary: "Print what you have decided, as Markdown.",
    details:
      "It gives the latest 20 of this project that hold every word. --all looks in every project. --json prints JSON.",
  },
  pause: {
    takes: "[DURATION]",
    summary: "Hold back windows and notifications.",
    details: "The duration is like 30m, 2h or 1h30m. Without one, the pause lasts until popask resume.",
  },
  resume: { summary: "End the pause, and open what has been waiting." },
  connect: {
    takes: "HOST",
    summary: "Open another machine's requests on this desktop, over ssh.",
    details: `  -- COMMAND...  In place of HOST: a command that runs its further arguments there, such as docker exec -i dev.
  --name NAME    What the machine is called here. Default: the last word.
  --copy         Copy this build there without asking, if it has no popask or an older one.`,
  },
  pair: { takes: "[--name NAME]", summary: "Print a QR code that lets a phone answer." },
  devices: { takes: "[revoke NAME|--all]", summary: "List the browsers that can answer, or cut them off." },
  stop: { summary: "Stop the hub. Open requests are kept." },
  hook: { takes: "CLIENT", summary: "What the installed hooks run. It reads the client's event from stdin." },
};

const usageOf = (name: string) => `popask ${name} ${COMMANDS[name]?.takes ?? ""}`.trimEnd();

const OVERVIEW = `popask: lets a coding agent ask you a question in a small browser window.

Usage
  ${"popask".padEnd(38)}The MCP server on stdio. Your client runs this.
${Object.entries(COMMANDS)
  .map(([name, { summary }]) => `  ${usageOf(name).padEnd(36)}  ${summary}`)
  .join("\n")}
  ${"popask COMMAND --help".padEnd(38)}Say more about one command.
  popask --version

${CLIENT_LIST}

Settings, from the environment or config.json in the home
  POPASK_HOME          The state folder. Default ~/.popask.
  POPASK_BROWSER       A program to run with the link, "default", "none", or for scripts "terminal".
  POPASK_WINDOW        When a window opens: "auto" at a pause in your typing, "now", or "quiet" for never.
  POPASK_PERMISSION_DELAY  Seconds to answer a permission in the terminal before a window opens. Default 5.
  POPASK_PORT          A fixed loopback port, for forwarding.
  POPASK_WAIT_SECONDS  How long a call blocks. 0 is until answered.
  POPASK_TOOLS         The tools to list, comma-separated.
  POPASK_KEEP_DAYS     How long settled requests are kept. Default 30; 0 keeps them.
  POPASK_PUBLIC_URL    For a phone: the https address of your own proxy.
  POPASK_PUBLIC_PORT   The loopback port that the proxy points at.
  POPASK_NOTIFY_URL    An ntfy topic to tell when a request waits.
  POPASK_NOTIFY_AFTER  How many seconds it waits untouched first. Default 60.`;

/** The help of one command, or the overview for any other word. */
export function helpFor(name = ""): string {
  const help = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  return help ? [`Usage: ${usageOf(name)}`, help.summary, help.details].filter(Boolean).join("\n\n") : OVERVIEW;
}
