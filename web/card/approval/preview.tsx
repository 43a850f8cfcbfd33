import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { ApprovalSpec } from "../../../server/protocol/kinds/approval.ts";
import { plural } from "../format.ts";
import { useSession } from "../hooks.ts";
import { Markdown } from "../text.tsx";
import { diffLines } from "./diff-lines.ts";
import { DiffView } from "./diff-view.tsx";
import { dropsWords } from "./dropped-words.ts";
import { countHidden, Revealed, revealIn } from "./hidden.tsx";

export function Exact({ text }: { text: string }) {
  return (
    <pre class="exact" dir="ltr">
      <Revealed text={text} />
    </pre>
  );
}

function Formatted({ source }: { source: string }) {
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => revealIn(root.current as Element), []);
  return (
    <div ref={root} class="formatted">
      <Markdown source={source} />
    </div>
  );
}

function extent({ format, body }: ApprovalSpec["preview"]): string {
  if (format === "markdown") return "Markdown";
  if (format === "text") return `Exact text, ${plural(body.replace(/\n$/, "").split("\n").length, "line")}`;
  const lines = diffLines(body);
  const count = (type: string) => lines.filter((line) => line.type === type).length;
  const files = count("file") > 0 ? `${plural(count("file") / 2, "file")}, ` : "";
  return `${files}${count("added")} added, ${count("removed")} removed`;
}

export function HiddenWarning({ text }: { text: string }) {
  const count = useMemo(() => countHidden(text), [text]);
  if (count === 0) return null;
  return <p class="callout">This holds {plural(count, "invisible or direction-changing character")}, marked below.</p>;
}

/** What will be acted on, with nothing left out. */
export function Preview({ preview }: Pick<ApprovalSpec, "preview">) {
  const { format, body } = preview;
  const html = useSession().html(body);
  const hides = useMemo(() => format === "markdown" && (countHidden(body) > 0 || dropsWords(body, html)), [body]);
  const showsSource = useSignal(hides);
  const toggle = () => {
    showsSource.value = !showsSource.value;
  };
  const formatted = format === "markdown" && !showsSource.value;
  return (
    <div class="subject">
      <div class="subject-head">
        <span class="note">
          {useMemo(() => extent(preview), [preview])}
          {hides && ", part of which only the source shows"}
        </span>
        {format === "markdown" && (
          <button type="button" class="link" onClick={toggle}>
            {formatted ? "Show source" : "Show formatted"}
          </button>
        )}
      </div>
      {format === "diff" && <DiffView diff={body} />}
      {format !== "diff" && (formatted ? <Formatted source={body} /> : <Exact text={body} />)}
    </div>
  );
}
