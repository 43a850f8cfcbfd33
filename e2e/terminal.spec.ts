import { hubPids } from "../scripts/lib/processes.ts";
import { expect } from "./support/fixtures.ts";
import { test } from "./support/terminal.ts";

test("in a terminal, prompts keep off stdout, and Escape or Ctrl+C leaves it sane", async ({ terminal, home }) => {
  test.skip(!terminal, "needs tmux");
  const form = {
    questions: [
      { id: "port", question: "Port", type: "number", max: 99 },
      { id: "key", question: "Key", type: "secret" },
      { id: "tls", question: "TLS?", type: "yes_no", when: { port: 80 } },
      { id: "zone", question: "Zone", options: [..."abcdefghij"].map((letter) => `zone-${letter}`) },
    ],
  };
  terminal.run(`out=$(echo '${JSON.stringify(form)}' | node $POPASK ask --form -); echo "got $out"`);
  await terminal.asks("Port");
  terminal.press("8", "0", "0", "Enter");
  await terminal.sees("Enter at most 99.");
  await terminal.asks("Port");
  terminal.press("BSpace", "Enter");
  await terminal.asks("Key");
  terminal.type("zq81");
  await terminal.sees("▪▪▪▪");
  terminal.press("Enter");
  await terminal.asks("TLS?");
  terminal.press("Enter");
  await terminal.asks("Zone");
  terminal.type("e-h");
  await terminal.sees("1 match");
  terminal.press("Enter");
  await terminal.sees('got {"port":80,"key":"zq81","tls":false,"zone":"zone-h"}');

  const library = `node --input-type=module -e 'await (await import("popask")).askText("Which?")'`;
  for (const [command, key, code] of [
    ["node $POPASK ask --title 'Which?' A B", "Escape", 1],
    ["node $POPASK ask --text 'Which?'", "C-c", 130],
    ["node $POPASK ask --confirm 'Which?'", "C-d", 3],
    [library, "C-c", 130],
  ]) {
    terminal.run(`sh -c '"$@"; echo exit-$?' - ${command}`);
    await terminal.asks("Which?");
    terminal.press(key);
    await terminal.sees(`exit-${code}`);
    await terminal.isSane();
  }
  expect(hubPids(home.path)).toEqual([]);
});

test("a terminal keeps a text's lines, lets a yes/no stay blank, and offers an assumption", async ({ terminal }) => {
  test.skip(!terminal, "needs tmux");
  const questions = [
    { id: "a", question: "Message", initial: "one\ntwo" },
    { id: "b", question: "Sign?", type: "yes_no", required: false },
    { id: "c", question: "Push?", type: "yes_no", required: false },
    { id: "d", question: "Branch", assumption: "main" },
    { id: "e", question: "Remote", options: ["fork", "origin"], assumption: "origin" },
  ];
  terminal.run(`printf %s '${JSON.stringify({ questions })}' | node $POPASK ask --form -`);
  await terminal.asks("Message");
  terminal.press("x", "Enter", "Enter");
  await terminal.asks("Sign?");
  terminal.press("Enter");
  await terminal.asks("Push?");
  terminal.press("Up", "Enter");
  await terminal.asks("Branch");
  await terminal.sees("Leave this blank to go with main");
  terminal.press("Enter");
  await terminal.asks("Remote");
  terminal.press("Enter");
  await terminal.sees('{"a":"one\\ntwox","c":false,"d":"main","e":"origin"}');
});

test("a terminal reads numbers and dates as the window does, and goes back to mend a clash", async ({ terminal }) => {
  test.skip(!terminal, "needs tmux");
  const questions = [
    { id: "low", question: "Low", type: "number" },
    { id: "high", question: "High", type: "number", after: "low" },
    { id: "day", question: "Day", type: "date" },
  ];
  const enter = async (question, text) => {
    await terminal.asks(question);
    terminal.press("C-u");
    terminal.type(text);
    terminal.press("Enter");
  };
  terminal.run(`printf %s '${JSON.stringify({ questions })}' | node $POPASK ask --form -`);
  await enter("Low", "12345678901234567890");
  await terminal.sees("That has 20 digits");
  await enter("Low", "7");
  await enter("High", "1,5");
  await terminal.sees("Send it again to change another answer");
  await enter("High", "1,5");
  await terminal.asks("Change which answer?");
  terminal.press("Up", "Enter");
  await enter("Low", "1");
  await enter("Day", "03/04/2099");
  await terminal.asks("Which do you mean?");
  terminal.press("Enter");
  await terminal.sees('{"low":1,"high":1.5,"day":"2099-04-03"}');
});
