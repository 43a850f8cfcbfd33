import { signal } from "@preact/signals";
import type { ComponentProps } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useSession } from "../hooks.ts";

/** By request, then by question. They live only here, so a visit to another card keeps them and a reload does not. */
const typed = signal<Record<string, ReadonlyMap<string, string> | undefined>>({});

export function useSecrets() {
  const session = useSession();
  const { id } = session;
  useLayoutEffect(
    () => () => {
      if (!session.isOpen.peek()) typed.value = { ...typed.peek(), [id]: undefined };
    },
    [],
  );
  const own = typed.value[id];
  return {
    get: (question: string) => own?.get(question) ?? "",
    set(question: string, text: string): void {
      typed.value = { ...typed.peek(), [id]: new Map(typed.peek()[id]).set(question, text) };
      // The draft stays as it is, but the card counts as being worked on.
      session.change({});
    },
  };
}

/** A masked box drops line ends, which a private key needs. This character holds their places in it. */
const LINE_END = "\u2424";

type SecretBoxProps = Pick<ComponentProps<"input">, "id" | "readOnly" | "placeholder"> & {
  value: string;
  onText(text: string): void;
};

export function SecretBox({ value, onText, ...props }: SecretBoxProps) {
  const changed = (box: HTMLInputElement) => onText(box.value.replaceAll(LINE_END, "\n"));

  function pasteLines(event: ClipboardEvent & { currentTarget: HTMLInputElement }): void {
    const [box, pasted] = [event.currentTarget, event.clipboardData?.getData("text/plain") ?? ""];
    if (box.readOnly || !pasted.trim().includes("\n")) return;
    event.preventDefault();
    box.setRangeText(pasted.replace(/\r?\n/g, LINE_END), box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
    changed(box);
  }

  return (
    <input
      {...props}
      type="password"
      autocomplete="off"
      value={value.replaceAll("\n", LINE_END)}
      onInput={(event) => changed(event.currentTarget)}
      onPaste={pasteLines}
    />
  );
}
