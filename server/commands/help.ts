import { CLIENTS, clientsWith } from "../install/clients.ts";

export const HELP = `popask: lets a coding agent ask you a question in a small browser window.

Usage
  popask                             The MCP server on stdio. Your client runs this.
  popask demo                        Answer a sample question from a real MCP client.
  popask install [CLIENT] [FLAGS]    Add popask to a client, or list the clients found.
  popask uninstall CLIENT            Take out all that install added.
  popask doctor                      Check the set-up, with a remedy for each fault.
  popask review [FILE|--staged|RANGE]  Review a file or changes, and print your notes (--json).
  popask open | url | stop           Open the inbox; print a link to it; stop the hub.
  popask status [--json]             Which agents are working, waiting or stopped.
  popask pause [DURATION] | resume   Hold back windows and notifications, as for 30m or 2h.
  popask pair [--name N]             Print a QR code that lets a phone answer.
  popask devices                     List the browsers that can answer.
  popask devices revoke NAME|--all   Cut one off, or all.
  popask hook CLIENT                 What the installed hooks run.
  popask --help | --version

Clients
  ${CLIENTS.map(({ name }) => name).join(", ")}

Flags of install
  --prompts      The client's own questions and plans open in the window: ${clientsWith("prompts").join(", ")}.
  --permissions  So do its permission prompts: ${clientsWith("permissions").join(", ")}.
  --turns        You are told when it stops, and your answer wakes it where it can: ${clientsWith("turns").join(", ")}.
  --hook         Your messages reach the agent while it works: ${clientsWith("hook").join(", ")}.
  --print        Show what would be added, and write nothing.

For scripts
  popask ask [--title T] [--multiple] [--other] [--json] OPTION...
  popask ask --file F [--multiple] [--json]     F holds the tool's JSON; - is stdin.
  popask ask --text QUESTION                    Prints what was typed.
  popask ask --confirm QUESTION                 Exits 0 for yes, 1 for no.
  popask ask --form F                           Prints the values as JSON.
  --initial VALUE fills an answer in. --timeout SECONDS limits the wait.
  Exit 0 answered, 1 skipped, 2 bad input, 3 window closed, 4 failure, 124 timed out, 130 interrupted.

Settings, from the environment or config.json in the home
  POPASK_HOME          The state folder. Default ~/.popask.
  POPASK_BROWSER       A program to run with the link, "default", "none", or for scripts "terminal".
  POPASK_WINDOW        When a window opens: "auto" at a pause in your typing, "now", or "quiet" for never.
  POPASK_PERMISSION_DELAY  Seconds to answer a permission in the terminal before a window opens. Default 5.
  POPASK_PORT          A fixed loopback port, for forwarding.
  POPASK_WAIT_SECONDS  How long a call blocks. 0 is until answered.
  POPASK_TOOLS         The tools to list, comma-separated.
  POPASK_PUBLIC_URL    For a phone: the https address of your own proxy.
  POPASK_PUBLIC_PORT   The loopback port that the proxy points at.
  POPASK_NOTIFY_URL    An ntfy topic to tell when a request waits.
  POPASK_NOTIFY_AFTER  How many seconds it waits untouched first. Default 60.`;
