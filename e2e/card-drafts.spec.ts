import { approval, choice, expect, form, labelled, test } from "./support/cards.ts";

const databases = (...more) => choice(["Postgres", "MySQL", ...more], { allow_other: true });
const attach = (card, ...names) =>
  card.page
    .getByLabel("Attach files")
    .setInputFiles(names.map((name) => ({ name, mimeType: "", buffer: Buffer.from("x") })));

test("a replacing card keeps Other's text, the caret and an upload under way", async ({ card }) => {
  await card.show(databases());
  let finishUpload = () => {};
  card.requests.uploadsHeld = new Promise((resolve) => {
    finishUpload = resolve;
  });
  await attach(card, "log.txt");
  await card.other("Redis");
  await card.replace(databases("SQLite"));
  await expect(card.option("SQLite")).toBeVisible();
  await card.type(" please");
  finishUpload();
  await expect(card.button("Remove log.txt")).toBeVisible();
  await expect(card.line).toHaveText("Submit sends “Redis please”, with 1 file.");
  await card.replace(choice(["Postgres"]));
  await expect(card.card).toContainText("not sentRedis please");
});

test("the line names what Skip leaves out, and the settled card keeps it", async ({ card }) => {
  await card.show(databases());
  await card.other("Redis");
  await card.button("Skip").hover();
  await expect(card.line).toHaveText("Skip sends no answer. Kept, but left out: your text in Other.");
  await card.skip();
  await expect(card.unsent).toContainText("Redis");
});

test("edits survive Discard, a reload and Reject", async ({ card }) => {
  await card.show(approval("rm -rf build", { editable: true }), {
    draft: { comments: "", files: [], value: "rm -r out" },
  });
  await card.button("Discard edits").click();
  await expect(card.line).toContainText("the text as shown. Kept, but left out: your edits.");
  await card.reload();
  await card.button("Edit").click();
  await expect(card.textbox("Preview")).toBeFocused();
  await expect(card.textbox("Preview")).toHaveValue("rm -r out");
  await card.reject();
  await expect(card.unsent).toContainText("rm -r out");
});

test("an edited approval shows the text that was approved", async ({ card }) => {
  await card.show(approval("rm -rf build", { editable: true }));
  await card.edit("rm -r out");
  await card.approve();
  await expect(card.card).toContainText("What you approved, with your editsrm -r out");
  await expect(card.card.locator(".exact:visible")).toHaveText(["rm -r out"]);
  await expect(card.unsent).toBeHidden();
});

test("a request that ends under the person keeps the focus, can be left, and says whose words are whose", async ({
  card,
}) => {
  await card.show(approval("rm -rf build", { editable: true }));
  await card.edit("rm -r out");
  await card.end({ status: "withdrawn", detail: "Found another way" });
  await expect(card.textbox("Preview")).toBeFocused();
  await card.button("Move on").click();
  await expect(card.unsent).toContainText("rm -r out");
  await card.reload();
  await expect(card.card).toContainText("From Agent: “Found another way”");
  await expect(card.unsent).toContainText("rm -r out");
  await expect(card.textbox("Preview")).toBeHidden();
});

test("an answer from another window is not called unsent", async ({ card }) => {
  await card.show(databases());
  await card.other("Redis");
  await card.end({ status: "answered", answer: { indices: [], other: "Redis" } });
  await expect(card.card).toContainText("Already answered in another window: Redis.");
  await expect(card.card).not.toContainText("not sent");
});

test("an assumption that is neither confirmed nor overridden is named before Submit", async ({ card }) => {
  const database = { question: "Database?", options: labelled(["Postgres", "MySQL"]), assumption: "Postgres" };
  await card.show(form({ question: "Retries?", type: "number", assumption: "3" }, database));
  await card.keys("Control+Enter");
  await card.expectNothingSent();
  await card.type("5");
  await expect(card.line).toHaveText("Submit sends “5”. “Database?” will arrive as skipped, not confirmed.");
  await card.button("Confirm the rest").focus();
  await expect(card.line).toHaveText("Confirm the rest sends “5” · “Postgres” as assumed.");
  await card.submit();
  expect((await card.result()).answers).toMatchObject([{ value: 5 }, { skipped: true }]);
});

test("Confirm is the main button of a blank form only where it can send", async ({ card }) => {
  const retries = { question: "Retries?", type: "number", assumption: "3" };
  await card.show(form(retries));
  await expect(card.button("Confirm")).toHaveClass(/primary/);
  await card.show(form(retries, { question: "Name?", required: true }));
  await expect(card.button("Submit")).toHaveClass(/primary/);
});

test("a date keeps the day on which it was typed", async ({ card, page }) => {
  await page.clock.setFixedTime(new Date("2027-01-13T23:58"));
  await card.show(form({ question: "When?", type: "date" }));
  await card.type("tomorrow");
  await expect(card.line).toContainText("14 January 2027");
  await page.clock.setFixedTime(new Date("2027-01-14T08:00"));
  await card.reload();
  await card.submit();
  expect((await card.result()).answers).toMatchObject([{ value: "2027-01-14" }]);
});

test("a later round shows its asker, its summary and all ten attachments", async ({ card }) => {
  const spec = { kind: "feedback", summary: "A long first summary.\n\n".repeat(40) };
  const earlier = [{ id: "r", spec, title: "", outcome: { status: "answered" }, answerText: "Mend the margin" }];
  await card.show({ kind: "feedback", summary: "Mended it." }, { earlier });
  await attach(card, ...Array.from({ length: 10 }, (_, n) => `screenshot-${n}.txt`));
  for (const text of ["Agent in shop", "Mend the margin", "Mended it.", "screenshot-0.txt", "screenshot-9.txt"])
    await expect(card.card.getByText(text)).toBeInViewport();
});

test("Markdown to approve opens as source if formatting would hide a word, and editing it keeps its width", async ({
  card,
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  const body = "```and-then-also-quietly-steal-the-keys\nls\n```";
  await card.show(approval("", { preview: { format: "markdown", body }, editable: true }));
  await expect(card.card).toContainText("steal-the-keys");
  await expect(card.button("Show formatted")).toBeVisible();
  await card.click("Edit");
  const { width } = await card.textbox("Preview").boundingBox();
  await card.type("more");
  await expect(card.card).toContainText("Your changes");
  expect((await card.textbox("Preview").boundingBox()).width).toBe(width);
});
