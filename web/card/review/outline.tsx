const FEWEST_HEADINGS = 3;
const FEWEST_LINES = 40;

/** A long text's main headings, which stay in view and lead to their sections. */
export function Outline({ blocks, lineCount }: { blocks: HTMLElement[]; lineCount: number }) {
  const all = blocks.filter(({ tagName }) => /^H\d$/.test(tagName));
  const upTo = (level: number) => all.filter(({ tagName }) => tagName <= `H${level}`);
  const headings = [2, 3, 4].map(upTo).find(({ length }) => length >= FEWEST_HEADINGS);
  if (!headings || lineCount < FEWEST_LINES) return null;
  const goTo = (heading: HTMLElement) => () => {
    heading.focus({ preventScroll: true });
    heading.scrollIntoView({ block: "start" });
  };
  return (
    <nav class="outline" aria-label="Outline">
      {headings.map((heading, index) => (
        <button key={index} type="button" class="item one-line" dir="auto" onClick={goTo(heading)}>
          {heading.textContent}
        </button>
      ))}
    </nav>
  );
}
