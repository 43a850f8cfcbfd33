import { useSignal } from "@preact/signals";
import type { ComponentProps } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { codeOf } from "./markdown.tsx";

export { Markdown } from "./markdown.tsx";

const COPIED_FOR = 1500;

/** A title or a label: plain text in which only backticks mean anything. */
export function Inline({ text }: { text: string }) {
  return <>{text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}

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

document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.matches(".markdown .copy")) return;
  target.textContent = await copy(codeOf(target));
  setTimeout(() => {
    target.textContent = "Copy";
  }, COPIED_FOR);
});

type TextBoxProps = Omit<ComponentProps<"textarea">, "value"> & {
  value: string;
  /** A name that is unique in its card. The caret returns to it after a reload, or on a replacing card. */
  "data-box"?: string;
  onText(text: string): void;
};

/** A text area that grows with what is typed. */
export function TextBox({ onText, ...props }: TextBoxProps) {
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element || CSS.supports("field-sizing", "content")) return;
    element.style.height = "auto";
    element.style.height = `${element.scrollHeight + element.offsetHeight - element.clientHeight}px`;
  }, [props.value]);
  return <textarea ref={box} rows={1} dir="auto" onInput={(event) => onText(event.currentTarget.value)} {...props} />;
}
