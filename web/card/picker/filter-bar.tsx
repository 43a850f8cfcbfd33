import { LinkButton } from "../buttons.tsx";
import { useLiveCard } from "../hooks.ts";
import "./long-list.css";

interface FilterBarProps {
  id: string;
  text: string;
  optionCount: number;
  matchCount: number;
  hiddenPickCount: number;
  onText(text: string): void;
  /** Unset where no option is recommended. */
  onPickRecommended?(): void;
}

function summaryOf({ matchCount, hiddenPickCount }: FilterBarProps): string {
  const matches = `${matchCount || "No"} ${matchCount === 1 ? "match" : "matches"}`;
  return hiddenPickCount > 0 ? `${matches}, ${hiddenPickCount} picked but hidden` : matches;
}

export function FilterBar(props: FilterBarProps) {
  const { id, text, optionCount, onText, onPickRecommended } = props;
  const liveCard = useLiveCard();
  const locked = liveCard.locked.value;
  const { spec } = liveCard.content;
  const mayBeComment = props.matchCount === 0 && text !== "" && (spec.kind !== "choice" || spec.allow_comments);

  function moveToComments(): void {
    liveCard.change({ comments: [liveCard.draft.comments, text].filter(Boolean).join("\n") });
    onText("");
    document.querySelector<HTMLElement>("[data-box=comments]")?.focus();
  }

  return (
    <div class="filter row wraps">
      <input
        id={id}
        type="search"
        data-box="filter"
        aria-label="Filter options"
        placeholder={`Filter ${optionCount} options`}
        value={text}
        onInput={(event) => onText(event.currentTarget.value)}
      />
      <span class="note" role="status">
        {text && summaryOf(props)}
      </span>
      {mayBeComment && <LinkButton label="Move to Comments" disabled={locked} onClick={moveToComments} />}
      {onPickRecommended && !mayBeComment && (
        <LinkButton label="Pick recommended" disabled={locked} onClick={onPickRecommended} />
      )}
    </div>
  );
}
