import { IconButton } from "./buttons.tsx";
import { CopyButton } from "./copy.tsx";
import { useLiveCard } from "./hooks.ts";
import { Words } from "./words.tsx";
import "./replaced-words.css";

/** Words that gave way to a later edit on another device. */
export function ReplacedWords() {
  const liveCard = useLiveCard();
  const { replaced = [] } = liveCard.draft;
  const discard = (id: string) => liveCard.change({ replaced: replaced.filter((each) => each.id !== id) });
  return (
    <section class="replaced-words stack" aria-label="Replaced words">
      {replaced.map(({ id, place, text }) => (
        <div key={id}>
          <span class="note">Two devices changed {place}. The later edit replaced:</span>
          <Words text={text} />
          <CopyButton text={text} />
          <IconButton icon="close" label={`Discard the earlier words in ${place}`} onClick={() => discard(id)} />
        </div>
      ))}
    </section>
  );
}
