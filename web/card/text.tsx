import type { ComponentProps } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

export { Markdown } from "./markdown.tsx";

/** A title or a label: plain text in which only backticks mean anything. */
export function Inline({ text }: { text: string }) {
  return <>{text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}

export function ErrorLine({ text }: { text?: string }) {
  if (!text) return null;
  return (
    <p class="error" role="alert">
      {text}
    </p>
  );
}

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
