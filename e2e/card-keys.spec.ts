import { approval, choice, expect, form, labelled, test } from "./support/cards.ts";

const databases = choice([{ label: "Postgres", recommended: true }, "MySQL", "SQLite"], { allow_other: true });
const numbered = Array.from({ length: 80 }, (_, n) => `Stack ${n + 1}`);
const stacks = (more) => choice(["Django", ...numbered, "Go"], more);

test("typing on the Other row goes into its box, goes on after a reload, and Enter is a new line", async ({ card }) => {
  await card.show(databases);
  await card.keys("ArrowUp");
  await card.type("Redis ple");
  await card.reload();
  await card.ready();
  await card.type("ase\nor [1]?\n");
  await expect(card.hints).toContainText("Enter new line");
  await expect(card.line).toHaveText("Submit sends “Redis please ↵ or [1]?”.");
  await card.expectNothingSent();
  await card.keys("Control+Enter");
  expect(await card.result()).toMatchObject({ selection: "Redis please\nor [1]?", other: true });
});

test("typing picks and explains nothing, and lands whole in Comments", async ({ card }) => {
  await card.show(databases);
  await card.stopClock();
  for (const words of ["Redis", "Elastic", "3 replicas", "45 seconds", "2?"]) {
    await card.textbox("Comments").fill("");
    await card.option("Postgres").focus();
    await card.type(words);
    await expect(card.textbox("Comments")).toHaveValue(words);
    await expect(card.card.getByRole("radio", { checked: true })).toHaveCount(0);
  }
  await card.expectNothingSent();
});

test("slow typing after a pick is a comment, and Alt+E sends it as a question", async ({ card }) => {
  await card.show(databases);
  await card.option("MySQL").check();
  await card.page.keyboard.type("Re", { delay: 700 });
  await card.type("ally?");
  await card.expectNothingSent();
  await card.keys("Alt+e");
  await expect.poll(() => card.requests.find().thread).toMatchObject([{ about: { index: 1 }, comment: "Really?" }]);
});

test("Alt+N rejects with the reason that was typed", async ({ card }) => {
  await card.show(approval("rm -rf build"));
  await card.type("Not now");
  await card.keys("Alt+n");
  expect(await card.result()).toMatchObject({ status: "rejected", comments: "Not now" });
});

test("words that match nothing in a filter are named as left out, and kept", async ({ card }) => {
  await card.show(stacks({ multiple: true }));
  await card.choose("Django");
  await card.type("but only test mode");
  await expect(card.line).toContainText("Kept, but left out: your text in the filter.");
  await card.submit();
  await expect(card.unsent).toContainText("but only test mode");
});

test("words in a filter can be moved to Comments", async ({ card }) => {
  await card.show(stacks({ multiple: true }));
  await card.choose("Django");
  await card.type("but only");
  await card.click("Move to Comments");
  await card.type(" test mode");
  await expect(card.line).toHaveText("Submit sends “Django”, with your comment.");
  await card.keys("Control+Enter");
  expect((await card.result()).comments).toBe("but only test mode");
});

test("a secret that misses its box lands in no other, and is sent in a comment only when asked", async ({
  card,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await card.show(form({ question: "Name?", required: false }, { question: "Key?", type: "secret" }));
  await card.page.evaluate(() => navigator.clipboard.writeText("sk-12345"));
  await card.card.getByRole("heading", { level: 1 }).click();
  await card.keys("Control+v");
  await expect(card.card.getByRole("alert")).toContainText("Click the box");
  await expect(card.textbox("Comments")).toHaveValue("");
  await card.card.getByRole("heading", { name: "Key?" }).click();
  await card.keys("Control+v");
  await expect(card.card.getByLabel("Key?")).toHaveValue("sk-12345");

  await card.comment("It is sk-12345");
  await card.skip();
  await expect(card.card.getByRole("alert")).toContainText("Take the secret out");
  await card.expectNothingSent();
  await card.card.getByRole("checkbox").check();
  await card.submit();
  expect((await card.result()).comments).toBe("It is sk-12345");
});

test("the start of what is approved is on screen with Approve at every size", async ({ card, page }) => {
  await card.show(approval("rm -rf build", { title: "A long title. ".repeat(14) }));
  await card.comment("A line\n".repeat(20));
  const isReadable = (element) => {
    const { x, y, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + 10, y + height / 2));
  };
  for (const [width, height] of [
    [1200, 800],
    [390, 664],
    [320, 430],
    [340, 260],
  ]) {
    await page.setViewportSize({ width, height });
    await expect(card.button("Approve")).toBeInViewport();
    await expect.poll(() => page.getByText("rm -rf build").last().evaluate(isReadable), `${width} px`).toBe(true);
  }
});

test("the hint says what Enter will do, and PageDown only scrolls", async ({ card }) => {
  await card.show(choice(["Auth", "CI"], { multiple: true, description: "Long.\n\n".repeat(60) }));
  await expect(card.hints).toContainText("Enter tick");
  await expect(card.hints).not.toContainText("send");
  await card.keys("Enter", "PageDown");
  await expect(card.hints).toContainText("Enter send");
  await expect.poll(() => card.page.locator(".scroll").evaluate((box) => box.scrollTop)).toBeGreaterThan(0);
  await card.keys("Enter");
  expect((await card.result()).selections).toEqual(["Auth"]);
});

test("in a long list characters filter, and no key sends a hidden pick", async ({ card }) => {
  await card.show(stacks());
  const filter = card.card.getByRole("searchbox");
  await card.type("12\n");
  await expect(card.line).toHaveText("Submit sends “Stack 12”.");
  await card.type("/go");
  await expect(filter).toHaveValue("go");
  await expect(card.card.getByRole("radio").first()).toHaveAccessibleName("Go");
  await expect(card.line).toContainText("The filter hides “Stack 12”");
  await card.keys("Control+Enter");
  await card.button("Submit").press("Enter");
  await expect(card.card.getByRole("alert")).toContainText("Not sent. The filter hides");
  await card.expectNothingSent();
  await filter.press("Enter");
  await card.keys("Enter");
  expect((await card.result()).selection).toBe("Go");
});

test("Escape shows hidden ticks again, and a reload shows the pick", async ({ card }) => {
  await card.show(stacks({ multiple: true }));
  await card.type("77\ngo\n");
  await card.keys("Enter");
  await card.expectNothingSent();
  await card.keys("Escape");
  await card.comment("Both");
  await card.reload();
  await expect(card.option("Stack 77")).toBeInViewport();
  await expect(card.textbox("Comments")).toBeFocused();
  await card.ready();
  await card.keys("Control+Enter");
  expect((await card.result()).selections).toEqual(["Stack 77", "Go"]);
});

test("words typed at an approval are its reason, and then no key approves", async ({ card }) => {
  await card.show(approval("rm -rf build"));
  await card.type("No, do not delete that");
  await card.keys("Control+Enter");
  await card.button("Approve").press("Control+Enter");
  await card.button("Approve").press("Enter");
  await expect(card.card.getByRole("alert")).toContainText("press Approve or Reject");
  await card.expectNothingSent();
  await card.keys("Shift+Tab");
  await expect(card.line).toHaveText("Reject sends a rejection, with your comment.");
  await card.keys("Enter");
  expect(await card.result()).toMatchObject({ status: "rejected", comments: "No, do not delete that" });
});

test("Enter moves through a form's one-line fields and lists, and adds nothing to an answer", async ({ card }) => {
  const deleting = { question: "Old table?", type: "yes_no", options: labelled(["Delete it", "Keep it"]) };
  await card.show(
    form({ question: "Branch name?" }, deleting, { question: "Notes?" }, { question: "Seats?", type: "number" }),
  );
  await card.type("main\n2\none");
  await card.keys("Shift+Enter");
  await card.type("two\nthree");
  await card.keys("Tab");
  await card.type("４\n");
  await expect(card.button("Submit")).toBeFocused();
  await expect(card.line).toHaveText("Submit sends “main” · “Keep it” · “one ↵ two ↵ three” · “4”.");
  await card.keys("Enter");
  expect((await card.result()).answers).toMatchObject([
    { value: "main" },
    { value: false, label: "Keep it" },
    { value: "one\ntwo\nthree" },
    { value: 4 },
  ]);
});

test("a double click on Explain asks once", async ({ card }) => {
  await card.show(databases);
  await card.button("Explain MySQL").dblclick();
  await expect(card.card).toContainText("Waiting for Agent to hear this");
  expect(card.requests.find().thread).toHaveLength(1);
  await expect(card.card.getByRole("alert")).toBeHidden();
});

test("with no Comments box, words go into Other", async ({ card }) => {
  await card.show({ ...databases, allow_comments: false });
  await card.type("Redis");
  await expect(card.line).toHaveText("Submit sends “Redis”.");
});

test("where no box takes a sentence, its spaces pick nothing", async ({ card }) => {
  await card.show(choice(["Drop the table", "Keep it"], { allow_comments: false }));
  await card.type("do not drop it");
  await expect(card.card.getByRole("radio", { checked: true })).toHaveCount(0);
});

test("among numbered labels a digit is typing, unless each number is its place", async ({ card }) => {
  await card.show(choice(["18", "20", "22", "24"]));
  await card.type("22");
  await expect(card.textbox("Comments")).toHaveValue("22");
  await expect(card.card.getByRole("radio", { checked: true })).toHaveCount(0);
  await card.show(choice(["1 replica", "2 replicas", "More"]));
  await card.keys("2");
  await expect(card.option("2 replicas")).toBeChecked();
});

test("a filter can start with a bracket, and one that matches nothing becomes Other's text", async ({ card }) => {
  await card.show(choice(["[slug].tsx", ...numbered], { allow_other: true }));
  await card.type("[slug\n");
  await expect(card.line).toHaveText("Submit sends “[slug].tsx”.");
  await card.type("/Haskell\n with servant");
  await expect(card.line).toHaveText("Submit sends “Haskell with servant”.");
});

test("in a form, a reload and Clear leave the keys with the list that had them", async ({ card }) => {
  const list = (question) => ({ question, options: labelled(["a", "b"]), required: false });
  await card.show(form(list("First?"), list("Second?")));
  await card.keys("1", "Enter");
  await card.reload();
  await card.ready();
  await card.keys("2");
  await expect(card.line).toHaveText("Submit sends “a” · “b”.");
  await card.button("Clear").last().press("Enter");
  await card.keys("1");
  await expect(card.line).toHaveText("Submit sends “a” · “a”.");
});

test("typing goes on in a form that replaces the one on show", async ({ card }) => {
  const database = (...labels) => ({ id: "db", question: "Database?", options: labelled(labels) });
  await card.show(form(database("Postgres")));
  await card.keys("End");
  await card.type("Red");
  await card.replace(form({ question: "Name?", initial: "shop" }, database("SQLite", "Postgres")));
  await expect(card.option("SQLite")).toBeVisible();
  await card.type("is");
  await expect(card.line).toHaveText("Submit sends “shop” · “Redis”.");
});

test("words that move from the filter to Other leave the filter, and join what is there", async ({ card }) => {
  await card.show(form({ question: "Stacks?", type: "multi_choice", options: labelled(numbered), allow_other: true }));
  await card.type("Stack 7\nHaskell\n");
  const filter = card.card.getByRole("searchbox");
  await expect(filter).toHaveValue("");
  await filter.fill("OCaml");
  await card.keys("Enter", "Control+Enter");
  expect((await card.result()).answers).toMatchObject([{ value: ["Stack 7", "Haskell\nOCaml"] }]);
});
