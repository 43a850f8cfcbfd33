import { signal, useSignal } from "@preact/signals";
import type { ComponentProps } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { sameQuestion } from "../../../server/protocol/form/entries.ts";
import type { Question } from "../../../server/protocol/form/question.ts";
import { toggle, useHost, useLiveCard } from "../hooks.ts";
import { requestsWithSecrets } from "../typed-secrets.ts";

interface Typed {
  questions: Question[];
  /** By question id. */
  texts: ReadonlyMap<string, string>;
}

/** By request. They live only here, so a visit to another card keeps them and a reload does not. */
const typed = signal<Record<string, Typed | undefined>>({});

/** A masked text cannot be checked by eye, so it moves only to a question with the same words. */
function moveSecrets(from: Typed, questions: Question[]): Typed {
  const texts = new Map<string, string>();
  for (const question of questions) {
    const asked = sameQuestion(question, questions, from.questions);
    const text = asked?.question === question.question && from.texts.get(asked.id);
    if (text && question.type === "secret") texts.set(question.id, text);
  }
  return { questions, texts };
}

export function useSecrets(questions: Question[]) {
  const host = useHost();
  const liveCard = useLiveCard();
  const { id } = liveCard;
  useLayoutEffect(() => {
    for (const [earlier, own] of Object.entries(typed.peek())) {
      if (own && host.summaryOf(earlier)?.replacedBy === id)
        typed.value = { ...typed.peek(), [earlier]: undefined, [id]: moveSecrets(own, questions) };
    }
    return () => {
      if (!liveCard.isOpen.peek() && !liveCard.summary.peek().replacedBy)
        typed.value = { ...typed.peek(), [id]: undefined };
    };
  }, []);
  const own = typed.value[id];
  if (own) requestsWithSecrets.add(id);
  return {
    get: (question: string) => own?.texts.get(question) ?? "",
    set(question: string, text: string): void {
      const texts = new Map(typed.peek()[id]?.texts).set(question, text);
      typed.value = { ...typed.peek(), [id]: { questions, texts } };
      // The draft stays as it is, but the card counts as being worked on.
      liveCard.change({});
    },
  };
}

/** Holds back a comment that contains one of the form's secrets, until the person says that they mean it. */
export function SecretInComment() {
  const liveCard = useLiveCard();
  const allowed = useSignal(false);
  const secrets = [...(typed.value[liveCard.id]?.texts.values() ?? [])].map((text) => text.trim());
  const holdsSecret = secrets.some((secret) => secret !== "" && liveCard.draft.comments.includes(secret));
  const isHeldBack = holdsSecret && !allowed.value;
  useLayoutEffect(() => {
    liveCard.commentFault.value = isHeldBack ? "Take the secret out of your comment, or tick the box." : undefined;
  }, [isHeldBack, liveCard]);
  if (!holdsSecret) return null;
  return (
    // Taking the focus from a button would change the line under this box, and so move the box from under the click.
    <label class="callout" onMouseDown={(event) => event.preventDefault()}>
      <input type="checkbox" checked={allowed.value} onChange={toggle(allowed)} /> Send my comment although it holds the
      secret. The agent will read it, and History will keep it.
    </label>
  );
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
