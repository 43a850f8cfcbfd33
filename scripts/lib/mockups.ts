// Mock-ups as an agent would offer them.

const STYLE = `<style>
  body { margin: 0; font: 16px system-ui, sans-serif; color: #1d2330; background: #f4f6fa }
  .app { display: flex; width: 1280px; height: 800px } .stacked { flex-direction: column }
  nav { display: flex; gap: 24px; padding: 24px; background: #1f2a4d; color: #dfe5ff; font-size: 20px }
  nav.side { flex-direction: column; width: 190px } nav a { color: inherit; text-decoration: none }
  main { flex: 1; padding: 32px } h1 { margin: 0 0 24px; font-size: 34px }
  .row, .card { padding: 22px; margin-bottom: 12px; border-radius: 10px; background: white; font-size: 22px }
  .row { display: flex; justify-content: space-between } b { color: #3049c9 }
  .columns { display: flex; gap: 20px } .columns > * { flex: 1 }
  .lane { padding: 16px; height: 520px; border-radius: 12px; background: #e2e7f3 }
</style>`;

const ORDERS = ["#1042 · 3 items", "#1043 · 1 item", "#1044 · 6 items", "#1045 · 2 items", "#1046 · 4 items"];
const LINKS = ["Orders", "Products", "Customers", "Reports"].map((name) => `<a href="/${name}">${name}</a>`).join("");

const rows = ORDERS.map((order, index) => `<div class="row">${order}<b>$${40 + index * 17}.00</b></div>`).join("");
const lane = (name: string, orders: string[]) =>
  `<div class="lane"><h2>${name}</h2>${orders.map((order) => `<div class="card">${order}</div>`).join("")}</div>`;
const screen = (navigation: "side" | "top", content: string) =>
  `${STYLE}<div class="app ${navigation === "top" ? "stacked" : ""}"><nav class="${navigation}">${LINKS}</nav>
  <main><h1>Orders</h1>${content}</main></div>`;

/** Three desktop mock-ups of one screen. */
export const layouts = {
  title: "Which layout for the orders screen?",
  options: [
    { label: "Sidebar and list", description: "Room for more sections later.", preview_html: screen("side", rows) },
    {
      label: "Board",
      description: "Shows where each order stands.",
      recommended: true,
      preview_html: screen(
        "top",
        `<div class="columns">${lane("New", ORDERS.slice(0, 3))}${lane("Packed", ORDERS.slice(3, 4))}${lane("Sent", ORDERS.slice(4))}</div>`,
      ),
    },
    {
      label: "List with details",
      description: "No page change to read an order.",
      preview_html: screen(
        "top",
        `<div class="columns"><div>${rows}</div><div class="card"><h2>#1042</h2><p>Desk lamp × 2</p><p>Bulb × 1</p><b>Paid</b></div></div>`,
      ),
    },
  ],
};

/** Whole pages that fit a window, each written in another common way. */
export const ordinaryPages = {
  "A grid after a meta tag": `<meta charset="utf-8"><link rel="icon" href="data:,">
    <body style="display: grid; grid-template-columns: 200px 1fr; height: 100vh; margin: 0"><aside></aside><main>Content</main>`,
  "A fixed sidebar": `<nav style="position: fixed; inset: 0 auto 0 0; width: 220px; background: #cde">Orders</nav>
    <main style="margin-left: 240px"><a href="/orders">Orders</a> <a id="top">Top</a></main>`,
  "A toast": `<p>Editor</p><p style="position: absolute; right: 16px; bottom: 16px">Saved</p>`,
  "A dialog in both themes": `<style>:root { color-scheme: light dark }</style><h1>Files</h1>
    <dialog open style="position: fixed; inset: 0">Delete? <button>Yes</button></dialog>`,
  "Columns that stack on a phone": `<meta name="color-scheme" content="dark">
    <style>main { display: flex } main > * { flex: 1 } @media (max-width: 700px) { main { display: block } }</style>
    <main><iframe></iframe><textarea><a href="/pay">Pay</a></textarea></main>`,
};
