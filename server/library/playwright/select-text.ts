/** Runs in the page. Selects the last place where `root` shows `quote`, and returns whether there is one. */
export function selectText(root: Element, quote: string): boolean {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  // Spaces are left out, since lines and blocks break differently in the page than in the source.
  const characters: { node: Node; offset: number }[] = [];
  let shown = "";
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node.parentElement?.closest("h1:not(.markdown *), button, .dock, .note-card, .gutter, [hidden]")) continue;
    for (const { 0: character, index } of (node.textContent ?? "").matchAll(/\S/g)) {
      shown += character;
      characters.push({ node, offset: index });
    }
  }
  const wanted = quote.replace(/\s/g, "");
  const start = shown.lastIndexOf(wanted);
  const [first, last] = [characters[start], characters[start + wanted.length - 1]];
  if (!first || !last) return false;
  first.node.parentElement?.scrollIntoView({ block: "nearest" });
  getSelection()?.setBaseAndExtent(first.node, first.offset, last.node, last.offset + 1);
  return true;
}
