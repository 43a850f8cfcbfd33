import { useSignal } from "@preact/signals";

const COPIED_FOR = 1500;

/** Copies, and gives the word to show on the button that asked. */
function copy(text: string): Promise<string> {
  return navigator.clipboard.writeText(text).then(
    () => "Copied",
    () => "Copy refused",
  );
}

export function CopyButton({ text, label }: { text: string; label: string }) {
  const said = useSignal<string | undefined>(undefined);
  const onClick = async () => {
    said.value = await copy(text);
    setTimeout(() => {
      said.value = undefined;
    }, COPIED_FOR);
  };
  return (
    <button type="button" class="button" onClick={onClick}>
      {said.value ?? label}
    </button>
  );
}

/** The code that a Copy button belongs to. Long code is drawn in parts, and has its button in the last. */
function codeOf(copyButton: Element): string {
  const blocks = [...(copyButton.closest(".markdown")?.querySelectorAll(".code") ?? [])];
  const last = blocks.indexOf(copyButton.parentElement as Element);
  const first = blocks.findLastIndex((block, place) => place <= last && !block.hasAttribute("data-continued"));
  return blocks
    .slice(first, last + 1)
    .map((block) => block.firstElementChild?.textContent)
    .join("");
}

document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.matches(".markdown .copy")) return;
  const { path } = target.dataset;
  target.textContent = await copy(path ?? codeOf(target));
  setTimeout(() => {
    target.textContent = path ? "" : "Copy";
  }, COPIED_FOR);
});
