import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { useWindowEvents } from "../hooks.ts";
import { Revealed } from "./hidden.tsx";

/** Less of the subject than this, in pixels, is not yet a line that can be read. */
const READABLE = 32;
const LONGEST_START = 300;
/** The person's edit from the last round is drawn in the same kind of box, and is not what is approved. */
const SUBJECT = ".editor, .subject:not(.last-round *) > :not(.subject-head)";

function isSubjectInView(): boolean {
  const boxOf = (selector: string) => document.querySelector(selector)?.getBoundingClientRect();
  const [subject, scroller, buttons] = [SUBJECT, ".scroll", ".actions"].map(boxOf);
  if (!subject || !scroller || !buttons) return true;
  // In a very low window the whole page scrolls, and the buttons lie over it.
  const [top, bottom] = [Math.max(scroller.top, 0), Math.min(scroller.bottom, buttons.top)];
  return subject.top + READABLE <= bottom && subject.bottom > top;
}

/** Repeats the start of what is approved beside the buttons, while the text itself is out of view. */
export function SubjectStart({ text }: { text: string }) {
  const inView = useSignal(true);
  const look = () => {
    inView.value = isSubjectInView();
  };
  useWindowEvents(["scroll", "resize"], look);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(look);
    for (const part of document.querySelectorAll(".scroll, .sheet, .actions")) observer.observe(part);
    return () => observer.disconnect();
  }, []);
  if (inView.value) return null;
  return (
    <p class="subject-start one-line" dir="ltr" aria-hidden="true">
      <Revealed text={text.trimStart().slice(0, LONGEST_START).replaceAll("\n", " ↵ ")} />
    </p>
  );
}
