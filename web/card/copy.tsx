import { useSignal } from "@preact/signals";
import { Button } from "./buttons.tsx";

const COPIED_FOR = 1500;

/** Copies, and has the button that asked say for a moment how it went. */
async function copy(text: string, say: (word?: string) => void): Promise<void> {
  say(
    await navigator.clipboard.writeText(text).then(
      () => "Copied",
      () => "Copy refused",
    ),
  );
  setTimeout(say, COPIED_FOR);
}

export function CopyButton({ text, label = "Copy", ...props }: { text: string; label?: string; class?: string }) {
  const said = useSignal<string | undefined>(undefined);
  const say = (word?: string) => {
    said.value = word;
  };
  return <Button label={said.value ?? label} onClick={() => copy(text, say)} {...props} />;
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

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.matches(".markdown .copy")) return;
  const { path } = target.dataset;
  copy(path ?? codeOf(target), (word) => target.replaceChildren(word ?? (path ? "" : "Copy")));
});
