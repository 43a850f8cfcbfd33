import { expect, test } from "vitest";
import { DROPS_WORDS, PIECE_BREAK } from "../protocol/limits.ts";
import { localImageSources } from "./parser.ts";
import { renderFully } from "./render-fully.ts";
import { withinTime } from "./time-limit.ts";

const html = async (source, options = {}) => (await renderFully({ texts: [source], options }))[0];
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": '"' };
const shown = async (source) =>
  (await html(source))
    .replace(/<button.*?<\/button>|<[^>]+>/g, "")
    .replace(/&\w+;/g, (entity) => ENTITIES[entity])
    .trim();

test.each([
  "src/__init__.py and __main__.py",
  "rm build/*.o dist/*.map",
  "Match **/*.ts and src/**/*.test.* but not *.d.ts",
  "*_test.go and test_*",
  "snake_case_name, _private and src/_internal_/x",
  "List<T>, Map<string, Array<number>> and Vec<std::string>",
  "C:\\new\\users\\.config\\_cache and \\\\server\\share",
  "src\\_internal\\a.py, .\\_build and D:\\_work",
  "2*3*4, char *a, *b and f(*args, **kwargs)",
  "handlers[0](event) in README.md",
  '"quotes" -- (c) ... ~/a ~/b',
  "<script>alert(1)</script> [x](javascript:alert(1))",
  "**/api/** and **/test**/x",
  "$$\nT\n=\na\n+ b\n$$",
  "\\[\nx_1 *y* z\n\\]",
  "$\\{a, b\\}$, $$a *b* c$$ and \\(x\\)",
  "src/\n  lib/\n    a.ts\n  b.ts",
  "src/\n├── lib/\n│   └── __a__.ts\n└── b.ts",
  "app\n|-- lib\n|   `-- a.ts\n`-- b.ts",
  "+------+-----+\n| Nav  | *x* |\n|------|-----|\n+------+-----+",
  "[Logo]      [Search]",
  "[1]: https://example.com/a 'The source'",
  "https://example.com/a%20b",
  "fns[i](a/b), grid[x][y](a.b) and [this](not a path)",
  "<details> is a tag, and so is <br>",
  "COUNT(*) in a.sql and COUNT(*) in b.sql",
  "Allow '*' here and '*' there, f(_, a) and g(_)",
  ">= 18 is required\n>= 21 in places",
  ">5 ms is slow",
  ">>> import os",
  "* * * * * /usr/bin/job",
  "Run at:\n* 5 * * 1-5 job",
  "The bound is \\[ T = \\{a, b\\} \\] overall",
  "So \\[x^2 *y* z\\]",
  "\\[ x = a\n+ b \\]",
  "Set $ \\{a, b\\} $ here",
  "\\begin{align}\na &= b \\\\\n- c &= d\n\\end{align}",
  "Match ^\\d+\\.\\d+$ and grep 'a\\|b' and sed 's/\\//-/'",
  "grep '\\[error\\]' and /\\[\\d\\]\\*/",
  'find . -name \\*.js -exec echo \\$HOME \\"a\\" {} \\;',
  "Run:\ndocker run \\\n  -p 80:80 \\\n  nginx",
  "[ Logo ]      [Login]\n----------\n| Nav   | Content |\n|       |         |\n----------",
  "======\nHome    About\n======\nFooter\n======",
  "Header\n------\n| Nav | Main |\n------",
])("keeps every character of %s", async (source) => {
  expect(await shown(source)).toBe(source);
});

test.each([
  ["**bold**, *this*, _that_ and ~~gone~~.", /<strong>bold<\/strong>, <em>this<\/em>, <em>that<\/em> and <s>gone/],
  [
    "**Note:** see **docs/** and (**`x`**)",
    /<strong>Note:<\/strong> see <strong>docs\/<\/strong> and \(<strong><code>/,
  ],
  ["これは**重要**です", /<strong>重要<\/strong>/],
  ["\\*not emphasis\\*", />\*not emphasis\*</],
  ["- [x] done\n- [ ] open", /aria-label="Done".*done.*aria-label="To do".*open/s],
  ["```diff\n-old\n+new\n```", /hljs-deletion">-old.*hljs-addition">\+new/s],
  ["### First\n##### Inner\n# Next", /<h2.*First<\/h2>.*<h3.*Inner<\/h3>.*<h2.*Next<\/h2>/s],
  ["| a |\n|--:|\n| 1 |", /<td class="align-right">/],
  ["**注意：**缓存", /<strong>注意：<\/strong>缓存/],
  ["これは**「必須」**です", /は<strong>「必須」<\/strong>で/],
  ["使用Redis**缓存**即可", /Redis<strong>缓存<\/strong>即/],
  ["**50%**입니다", /<strong>50%<\/strong>입/],
  ["Call **/api** or **/users/:id**.", /<strong>\/api<\/strong> or <strong>\/users\/:id<\/strong>/],
  ["From $5 for **one** to 10$", /<strong>one/],
  [
    "a | b | c\n-|-|-\n| id | `string | null` | drops old rows |",
    /<code>string \| null<\/code><\/td>\s*<td>drops old rows/,
  ],
  ["| a | b |\n|-|-|\n| 1 | 2 | 3 |", /<td>2 \| 3<\/td>/],
  ["| `a|b` | c |\n|-|-|\n| x \\| y | one<br>two |", /<code>a\|b.*<td>x \| y.*one<br>\s*two/s],
  ["> [!WARNING]\n> Drops rows", /class="alert alert-warning".*>Warning<.*Drops rows/s],
  [
    "<details>\n<summary><b>Log</b></summary>\n\n- a\n</details>\nafter",
    /^<details>\s*<summary>Log<.*<\/ul>\s*<\/details>\s*<p>after/s,
  ],
  ["- <details><summary>Log</summary>\n  a\n- b", /<\/details>\s*<\/li>\s*<li>b/],
  ["Layout:\nsrc/\n└── a.ts\nThat is **all**", /<p>Layout:<\/p>.*<code>src\/\n└── a.ts<\/code>.*<strong>all/s],
  ["  src/\n    a.ts\n  lib/", /"spaces"> {2}<\/span>src.*"spaces"> {4}<\/span>a.ts/s],
  ["3. c\n7. g", /value="3".*value="7"/s],
  ["1. a\n2. b\n2. c\n4. d", /value="2">b.*value="2">c/s],
  ["string \\| null", /string \| null/],
  ["get\\_user\\_id in src/my\\_file.ts, **MAX\\_AGE**", /get_user_id in src\/my_file.ts, <strong>MAX_AGE</],
  ["C\\# and \\#general", /C# and #general/],
  ["1. a\n1. b", /value="1".*value="2"/s],
  ['```ts title="src/a.ts"\nlet a\n```', /title=&quot;src\/a.ts.*hljs-keyword/s],
  ['[docs](https://example.com "Read first")', /docs<\/a> <span class="note">Read first/],
  ['[<https://a.example>](https://b.example "Why")', /^<p><a [^>]*>https:\/\/a.example<\/a> <span class="note">Why/],
  ["Redis را نصب کنید\n\nThe word سلام means hello", /<p dir="rtl">Redis.*<p dir="ltr">The/s],
  ["- `npm i` را اجرا کنید", /<ul dir="rtl">/],
  ["See https://example.com/a_b_c.", /<a href="https:\/\/example.com\/a_b_c"/],
  ["Use **GET**/**POST** here", /<strong>GET<\/strong>\/<strong>POST<\/strong>/s],
  ["Rename **`User`**s and **`Order`**s", /User<\/code><\/strong>s and <strong><code>Order/s],
  ["*Use COUNT(*) here*", /<em>Use COUNT\(\*\) here<\/em>/s],
  ["- foo()\n+ bar()", /<ul class="minus">.*foo.*<ul class="plus">.*bar/s],
  ["+ a\n+ b\n  - c", /^<ul>.*<ul>/s],
  ["- > 5 ms is slow\n- # of users: 4", /<li>&gt; 5 ms is slow<.*<li># of users/s],
  ["> Note\n>= 18", /<\/blockquote>\s*<p>&gt;= 18/s],
  [">quoted\n> 5 more", /^<blockquote>\s*<p>quoted<br>\s*5 more/s],
  ["a\n\n* * *\n\nb", /<hr>/s],
  ["Title\n-----\n| a | b |\n|---|---|\n| 1 | 2 |\n-----", /^<h2>Title.*<td>2<.*<hr>/s],
  [
    "1\\. a \\[1\\] \\_b\\_ \\<c\\> \\$5 \\`d\\`\n\\# e\\\nf",
    /^<p>1\. a \[1\] _b_ &lt;c&gt; \$5 `d`<br>\s*# e<br>\s*f/s,
  ],
  [
    "<details>\n<summary>\nRisks\n</summary>\n\nbody\n\n</details>",
    /^<details>\s*<summary>Risks<\/summary>\s*<p>body/s,
  ],
  ["```12:15:src/app.ts\ncode\n```", /"note">12:15:src\/app.ts</s],
  [
    "1. فایل را باز کن\n2. `npm install`\n   - a",
    /^<ol dir="rtl">.*<li value="2"><span dir="ltr"><code>.*<ul>\s*<li>/s,
  ],
])("renders %s", async (source, expected) => {
  expect(await html(source)).toMatch(expected);
});

test.each([
  ["[a.ts](src/a.ts)", "a.ts src/a.ts", "src/a.ts"],
  ["See [`src/a.ts`](src/a.ts).", "See src/a.ts.", "src/a.ts"],
  ["[the **check**](a.ts:12)", "the check a.ts:12", "a.ts:12"],
  ["[app/[id]/x.ts](app/(shop)/[id]/x.ts#L3)", "app/[id]/x.ts app/(shop)/[id]/x.ts#L3", "app/(shop)/[id]/x.ts#L3"],
  ["[notes](<my docs/a.md>)", "notes my docs/a.md", "my docs/a.md"],
  ["[notes](my%20docs/a.md)", "notes my%20docs/a.md", "my docs/a.md"],
  ["[a](C:\\me\\.cache\\a.ts)", "a C:\\me\\.cache\\a.ts", "C:\\me\\.cache\\a.ts"],
  ["[a](file:///srv/a.ts)", "a file:///srv/a.ts", "file:///srv/a.ts"],
])("the link %s shows its text, with its path to copy", async (source, text, path) => {
  expect(await shown(source)).toBe(text);
  expect(await html(source)).toContain(`data-path="${path}"`);
  expect(await html(source, { unfolded: true })).not.toContain(DROPS_WORDS);
});

test.each(["\n", "\r\n"])("front matter with %j line ends is shown as written, above the text", async (lineEnd) => {
  const yaml = ["---", "name: Plan", "todos:", "  - id: a", "", "# a comment", "---"];
  const drawn = await html([...yaml, "# Steps"].join(lineEnd), { lines: true });
  expect(drawn).toContain(`data-line="1" data-end-line="7"><pre dir="ltr"><code>${yaml.join("\n")}</code>`);
  expect(drawn.match(/<h\d.*/g)).toEqual(['<h2 data-line="8" data-end-line="8">Steps</h2>']);
});

test.each(["---\n\nA **plan**\n\n---\n", "---\nNote: no end", "Text\n\n---\nname: a\n---"])(
  "%j has no front matter",
  async (source) => {
    expect(await html(source)).not.toContain("data-front-matter");
  },
);

test("a picture's leave to name any source does not pass to a link", async () => {
  expect(
    await html("![a](x.png) [b](javascript:x) ![[c](javascript:x)](y.png) [![d](z.png)](javascript:x)"),
  ).not.toContain("<a ");
});

test("a fence with a very long line stays plain, since some grammars take seconds over one", async () => {
  expect(await html(`\`\`\`java\nint ${"a".repeat(29_000)}\n\`\`\``)).not.toContain("hljs");
});

test("nothing starts folded away where that is asked", async () => {
  expect(await html("<details><summary>More</summary>rm -rf</details>", { unfolded: true })).toMatch(/^<details open>/);
});

test("blocks and list items name their lines when asked", async () => {
  const source = "# A\r\n\r\nb\nc\n\n- d\n  - e\n\n- f\n\n```diff\n-g\n```\n\n| h |\n|-|\n| i |";
  const marks = (await html(source, { lines: true })).matchAll(/<(\w+)[^>]* data-line="(\d+)" data-end-line="(\d+)"/g);
  expect([...marks].map((mark) => mark.slice(1).join(" ")).join()).toBe(
    "h2 1 1,p 3 4,ul 6 9,li 6 7,li 7 7,li 9 9,div 11 13,div 15 17",
  );
  expect(await html(source)).not.toContain("data-line");
});

test.each([
  ["![a](/tmp/Screen Shot (2) at 9.41.png) and (b.png)", "/tmp/Screen Shot (2) at 9.41.png"],
  ["![a](<my shots/a.png>)", "my shots/a.png"],
  ["![a](my\\ shots/a.png)", "my shots/a.png"],
  ["![a](C:\\Users\\me\\.cache\\a.png)", "C:\\Users\\me\\.cache\\a.png"],
  ['![a](a.png "see b.png")', "a.png"],
])("finds the picture in %s", (source, path) => {
  expect(localImageSources([source]).map(decodeURIComponent)).toEqual([path]);
});

test.each(["- ", "> ", "1. ", "*a ", "[", "<details>\n"])("text nested 200 deep in %j is still shown", async (mark) => {
  const text = await shown(`${mark.repeat(200)}inner${" b*".repeat(200)}\n\nThis deletes the database.`);
  expect(text).toMatch(/inner.*This deletes the database\.$/s);
});

test.each(["\\", "*", "-"])(
  "a very long run of %s shows whole",
  async (sign) => {
    expect((await shown(sign.repeat(490_000))).split(sign).length - 1).toBe(490_000);
  },
  30_000,
);

test("work that outlasts its time is stopped, even inside a pattern", () => {
  expect(withinTime(20, () => /(a+)+$/.test(`${"a".repeat(60)}!`))).toBeUndefined();
  expect(withinTime(5000, () => "done")).toBe("done");
});

test("each piece of a long table has the header, and a long list goes on counting", async () => {
  const rows = Array.from({ length: 2000 }, (_, index) => index + 1);
  const table = (await html(`| Name |\n|-|\n${rows.map((row) => `| row ${row} |`).join("\n")}`)).split(PIECE_BREAK);
  expect(table.length).toBeGreaterThan(2);
  for (const piece of table) expect(piece).toMatch(/^<div[^>]*><table[^>]*>\s*<thead>.*Name.*row/s);
  const list = (await html(rows.map((row) => `${row}. item ${row}`).join("\n"))).split(PIECE_BREAK);
  expect(list[1]).toMatch(/^<ol data-continued>\s*<li value="(\d+)">item \1</);
});
