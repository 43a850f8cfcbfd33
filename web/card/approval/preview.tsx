import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { directionOf, RIGHT_TO_LEFT } from "../../../server/protocol/direction.ts";
import type { ApprovalSpec } from "../../../server/protocol/kinds/approval.ts";
import { DROPS_WORDS } from "../../../server/protocol/limits.ts";
import { leftOutText } from "../../../server/protocol/snapshot.ts";
import { LinkButton } from "../buttons.tsx";
import { DiffView } from "../diff/diff-view.tsx";
import { parseDiff } from "../diff/parser/parse.ts";
import { passageInFile, WHOLE_TEXT } from "../diff/places.ts";
import { plural } from "../format.ts";
import { toggle, useLiveCard } from "../hooks.ts";
import { NotedText } from "../review/noted-text.tsx";
import { type Passage, useNotes } from "../review/notes.ts";
import { Markdown } from "../text.tsx";
import { countHidden, longestGap, Revealed, revealIn } from "./hidden.tsx";
import { ChangesInBrief, ChangesSince, canCompare, LastRemarks, type LastRound } from "./last-round.tsx";

export function Exact({ text }: { text: string }) {
  return (
    <pre class="exact" dir="ltr">
      <Revealed text={text} />
    </pre>
  );
}

/** A long text has this many lines in each block, and the browser lays out only the blocks near the screen. */
const LONG_TEXT_LINES = 1000;
const LINES_IN_BLOCK = 50;

function ExactLines({ text }: { text: string }) {
  const lines = text.split(/(?<=\n)/);
  const size = lines.length > LONG_TEXT_LINES ? LINES_IN_BLOCK : 1;
  const blocks = Array.from({ length: Math.ceil(lines.length / size) }, (_block, index) => {
    const [start, end] = [index * size, Math.min((index + 1) * size, lines.length)];
    const block = lines.slice(start, end).join("");
    // Prose in Persian or Hebrew runs from the right. A command that only holds such words does not.
    const runsLeft = size === 1 && RIGHT_TO_LEFT.test(/\p{L}/u.exec(block)?.[0] ?? "") && directionOf(block) === "rtl";
    return (
      <span key={index} data-line={start + 1} data-end-line={end} dir={runsLeft ? "rtl" : undefined}>
        <Revealed text={block} />
      </span>
    );
  });
  return (
    <pre class={size > 1 ? "exact long" : "exact"} dir="ltr">
      {blocks}
    </pre>
  );
}

function Body({ spec: { preview, snapshot }, asSource }: { spec: ApprovalSpec; asSource: boolean }) {
  const { format, body } = preview;
  return useMemo(() => {
    const sections = format === "diff" ? parseDiff(body) : undefined;
    if (format === "text" || asSource) {
      const place = sections && ((passage: Passage) => passageInFile(sections, passage));
      return (
        <NotedText key="exact" source={body} isMarkdown={false} place={place}>
          <ExactLines text={body} />
        </NotedText>
      );
    }
    if (sections) return <DiffView sections={sections} subject={WHOLE_TEXT} files={snapshot?.files} />;
    return (
      <NotedText key="formatted" source={body} isMarkdown onDrawn={revealIn}>
        <div class="formatted">
          <Markdown source={body} />
        </div>
      </NotedText>
    );
  }, [body, asSource]);
}

/** One line of plain text needs no description. */
function description({ preview: { format, body }, source, snapshot }: ApprovalSpec): string {
  const lines = body.replace(/\n$/, "").split("\n").length;
  const what = { text: plural(lines, "line"), markdown: "Markdown", diff: "Diff" }[format];
  const where = snapshot ? ` in ${snapshot.folder}, on ${snapshot.branch ?? "no branch"}` : "";
  if (source) return `${what}, read by popask from ${source.path ?? `git (${source.git})`}${where}`;
  return format === "text" && lines === 1 ? "" : what;
}

/** This many empty lines can fill the rest of a small window. */
const LOOKS_LIKE_THE_END = 8;

export function HiddenWarning({ text }: { text: string }) {
  const count = useMemo(() => countHidden(text), [text]);
  const gap = useMemo(() => longestGap(text), [text]);
  return (
    <>
      {count > 0 && (
        <p class="callout">This holds {plural(count, "invisible or direction-changing character")}, marked below.</p>
      )}
      {gap >= LOOKS_LIKE_THE_END && <p class="callout">The text goes on after {gap} empty lines.</p>}
    </>
  );
}

/** What will be acted on, with nothing left out. */
export function Preview({ spec, last }: { spec: ApprovalSpec; last?: LastRound }) {
  const { preview } = spec;
  const { format, body } = preview;
  const html = useLiveCard().html(body);
  const hides = useMemo(() => format === "markdown" && (countHidden(body) > 0 || html.startsWith(DROPS_WORDS)), [body]);
  const showsSource = useSignal(hides);
  const showsChanges = useSignal(false);
  const switchOf = (shows: typeof showsSource, on: string, off: string) => (
    <LinkButton label={shows.value ? off : on} onClick={toggle(shows)} />
  );
  const described = `${useMemo(() => description(spec), [spec])}${hides ? ", part of which only the source shows" : ""}`;
  const takesNotes = useNotes().isEditable;
  const changes = showsChanges.value && last;
  const isCompared = changes && canCompare({ last, spec });
  const onlyChanges = isCompared ? "Only what changed since" : "Only the parts of the diff that differ from";
  return (
    <>
      {last && <ChangesInBrief last={last} spec={spec} />}
      {last && <LastRemarks last={last} spec={spec} withNotes={!isCompared} />}
      {spec.snapshot?.leftOut[0] && (
        <p class="callout">
          <Revealed text={leftOutText(spec.snapshot)} />
        </p>
      )}
      <div class="subject framed">
        {(described || last) && (
          <div class="subject-head row wraps">
            <span class="note">
              <Revealed text={changes ? `${onlyChanges} round ${last.number}` : described} />
              {takesNotes && described && format !== "diff" && !changes && ". Select text to add a note."}
            </span>
            {format !== "text" && !changes && switchOf(showsSource, "Show source", "Show formatted")}
            {last && switchOf(showsChanges, "Show changes", "Show all")}
          </div>
        )}
        {changes ? <ChangesSince last={last} spec={spec} /> : <Body spec={spec} asSource={showsSource.value} />}
      </div>
    </>
  );
}
