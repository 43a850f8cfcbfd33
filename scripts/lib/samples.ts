/** Realistic requests of every kind, for the development server, the recorded demo and the accessibility tests. */

const fence = (language: string, ...lines: string[]) => [`\`\`\`${language}`, ...lines, "```"].join("\n");

export const approaches = {
  title: "Where should `createOrder` keep its idempotency keys?",
  description: [
    "Retries from the payment provider created **14 duplicate orders** last week. All three options stop that.",
    "",
    "| Store | Extra latency | Survives a restart |",
    "|---|--:|---|",
    "| Postgres | 2 ms | Yes |",
    "| Redis | 0.4 ms | Only with AOF |",
    "| Memory | 0 ms | No |",
  ].join("\n"),
  allow_other: true,
  options: [
    {
      label: "A unique column in Postgres",
      recommended: true,
      description: "The key commits in the same transaction as the order. Needs one migration in db/migrations/*.sql.",
      preview: fence(
        "sql",
        "ALTER TABLE orders ADD COLUMN request_key text;",
        "",
        "-- A retry now fails here, not later.",
        "CREATE UNIQUE INDEX CONCURRENTLY orders_key",
        "  ON orders (customer_id, request_key);",
      ),
    },
    {
      label: "`SET NX` in Redis",
      description: "Fast, and keys expire by themselves. A crash between the two writes can still lose an order.",
      preview: fence(
        "diff",
        " async function createOrder(req) {",
        "-  return orders.insert(req.body);",
        "+  if (await claim(req.key)) {",
        "+    return orders.insert(req.body);",
        "+  }",
        " }",
      ),
    },
    {
      label: "An in-process Map<string, Order>",
      description: "Ten lines and no new moving parts, but each instance has its own.",
      preview: "- [x] Stops double clicks\n- [ ] Works across instances\n- [ ] Survives a deploy",
    },
  ],
};

export const explanation =
  "Redis and Postgres cannot share a transaction. If the process dies **after** `SET NX` and **before** the insert, " +
  "the retry is taken for a duplicate and the order is lost.\n\nA short expiry narrows that gap but cannot close it.";

const FRAMEWORKS = ["React", "Preact", "Vue", "Svelte", "Solid", "Lit", "Astro", "Qwik"];
const SHAPES = [
  ["app", "A single-page app with routing and tests", "routes/"],
  ["library", "A typed package, ready to publish", "index.ts"],
  ["dashboard", "Charts, tables and sign-in", "widgets/"],
  ["docs site", "Markdown pages with search", "pages/"],
  ["extension", "A browser extension with a popup", "popup/"],
];

export const templates = {
  title: "Which template should I scaffold?",
  options: FRAMEWORKS.flatMap((framework) =>
    SHAPES.map(([shape, description, entry]) => ({
      label: `${framework} ${shape}`,
      description,
      recommended: framework === "Svelte" && shape === "dashboard",
      preview: fence(
        "",
        "my-project/",
        "├── src/",
        `│   ├── ${entry}`,
        "│   └── __tests__/",
        "├── package.json",
        "└── vite.config.ts",
      ),
    })),
  ),
};

const features = {
  title: "What should the first release include?",
  min_selections: 1,
  max_selections: 3,
  options: [
    { label: "Sign-in with email", description: "Magic links, no passwords.", recommended: true },
    { label: "Billing", description: "Monthly plans and invoices." },
    { label: "日本語と中文の翻訳", description: "画面の文言をすべて翻訳します。" },
    { label: "دعم اللغة العربية", description: "تخطيط من اليمين إلى اليسار لكل الصفحات." },
  ],
};

export const timeOff = {
  title: "Request time off",
  description: "You have 12 days left this year.",
  questions: [
    { id: "start", question: "First day", type: "date", min: "tomorrow" },
    { id: "end", question: "Day you are back", type: "date", after: "start" },
    { id: "reachable", question: "Can the team reach you?", type: "yes_no" },
    { id: "handover", question: "Handover note", required: false, max: 200 },
  ],
};

export const assumed = {
  questions: [
    {
      header: "Roll-out",
      question: "How should the new checkout reach customers?",
      options: [
        { label: "The experiment plan", description: "10% for a week, then everyone." },
        { label: "Everyone at once", description: "Quicker, with nothing to compare against." },
      ],
      assumption: "the experiment plan",
    },
  ],
};

export const irreversible = {
  questions: [
    {
      question: "Drop the `legacy_orders` table?",
      type: "yes_no",
      assumption: "keeping the table",
      waits_for_answer: "irreversible",
      held_tool: "run_migration",
    },
  ],
};

export const announcement = {
  title: "Post the release note to #announcements",
  kind: "chat.post",
  editable: true,
  target_url: "https://chat.example.com/channels/announcements",
  preview: {
    format: "markdown",
    body: "**Shop API 2.4 is out.**\n\n- Retried payments no longer create duplicate orders\n- Search is 30% faster\n\nSee the [changelog](https://example.com/changelog).\n",
  },
};

export const patch = {
  title: "Apply the fix for duplicate orders",
  kind: "git.apply",
  untrusted: true,
  payload: { branch: "fix/duplicate-orders" },
  preview: {
    format: "diff",
    body: [
      "--- a/src/orders.ts",
      "+++ b/src/orders.ts",
      "@@ -41,4 +41,6 @@ export class Orders {",
      "   async create(order: NewOrder) {",
      '-    return this.db.insert("orders", order);',
      '+    const known = await this.db.find("orders", { key: order.key });',
      "+    // Retries reuse the key\u202e.",
      '+    return known ?? this.db.insert("orders", order);',
      "   }",
      " }",
      "",
    ].join("\n"),
  },
};

const summary = {
  summary: [
    "## Duplicate orders are fixed",
    "`createOrder` now stores the request's key, and a retry returns the first order.",
    "- [x] Migration, run on a copy of production\n- [x] Six new tests\n- [ ] The 14 existing duplicates are still there",
    fence("sh", "npm test -- orders   # 31 passed"),
  ].join("\n\n"),
};

/** Each sample with its tool. */
export const samples: Record<string, [tool: string, args: Record<string, unknown>]> = {
  approaches: ["ask_user", approaches],
  templates: ["ask_user", templates],
  features: ["ask_user_multiple", features],
  timeOff: ["request_user_input", timeOff],
  assumed: ["request_user_input", assumed],
  irreversible: ["request_user_input", irreversible],
  announcement: ["request_approval", announcement],
  patch: ["request_approval", patch],
  summary: ["interactive_feedback", summary],
};
