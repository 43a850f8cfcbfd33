import { useId, useLayoutEffect } from "preact/hooks";
import type { HostChoices } from "../../../server/protocol/host-prompt.ts";
import type { Action } from "../actions.tsx";
import { Revealed } from "../approval/hidden.tsx";
import { useLiveCard } from "../hooks.ts";
import { altKey, useKeyScope } from "../keyboard.ts";
import type { LiveCard } from "../live-card.ts";
import "./host-prompt.css";

/** What the host says about a tool call besides the call itself, such as its folder. */
export function PromptDetails() {
  const details = useLiveCard().summary.value.prompt?.details ?? [];
  if (details.length === 0) return null;
  return (
    <dl class="prompt-details">
      {details.map(({ label, text }, index) => (
        <div key={index}>
          <dt>
            <Revealed text={label} />
          </dt>
          <dd>
            <Revealed text={text} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** By request. They outlast a look at another card, but are no part of the draft, so a new page starts without them. */
const choicesMade = new Map<string, HostChoices>();

/** How the host goes on after an approval. */
export function PromptChoices() {
  const liveCard = useLiveCard();
  const name = useId();
  const { modes = [], rules = [] } = liveCard.summary.value.prompt ?? {};
  const chosen = liveCard.hostChoices.value;

  const choose = (change: Partial<typeof chosen>) => {
    liveCard.touch();
    liveCard.hostChoices.value = { ...chosen, ...change };
    choicesMade.set(liveCard.id, liveCard.hostChoices.value);
  };
  const toggleRule = (index: number) =>
    choose({
      rules: chosen.rules.includes(index) ? chosen.rules.filter((each) => each !== index) : [...chosen.rules, index],
    });
  useLayoutEffect(() => {
    if (choicesMade.has(liveCard.id)) choose({ ...choicesMade.get(liveCard.id) });
  }, [liveCard]);
  // With several rules on offer, each press ticks one more, and the press after the last unticks them all.
  const tickNextRule = () => {
    const next = rules.findIndex((_rule, index) => !chosen.rules.includes(index));
    choose({ rules: next < 0 ? [] : [...chosen.rules, next] });
  };
  useKeyScope({ bindings: () => [rules.length > 0 && { ...altKey("A", "always allow"), run: tickNextRule }] });

  if (modes.length + rules.length === 0) return null;
  return (
    <fieldset class="prompt-choices row wraps" disabled={liveCard.locked.value}>
      <legend>If you approve</legend>
      {modes.map((label, mode) => (
        <label key={label} class="row">
          <input type="radio" name={name} checked={chosen.mode === mode} onChange={() => choose({ mode })} />
          {label}
        </label>
      ))}
      {rules.map((rule, index) => (
        <label key={index} class="row">
          <input type="checkbox" checked={chosen.rules.includes(index)} onChange={() => toggleRule(index)} />
          <span>
            Always allow <Revealed text={rule} />
          </span>
        </label>
      ))}
    </fieldset>
  );
}

function choicesInWords({ summary }: LiveCard, { mode, rules }: HostChoices): string[] {
  const { prompt } = summary.value;
  const always = rules.map((index) => `Always allow ${prompt?.rules?.[index]}`);
  return [prompt?.modes?.[mode] ?? [], always].flat().map((words) => `“${words}”`);
}

/** On a settled card: what went with the approval. */
export function ChosenForHost() {
  const liveCard = useLiveCard();
  const choices = liveCard.card.value.outcome?.hostChoices;
  const words = choices ? choicesInWords(liveCard, choices) : [];
  return words.length > 0 && <p class="note">Approved with {words.join(" and ")}.</p>;
}

/** An action as it is for a host's prompt. Only Approve differs, and only there. */
export function forHost(liveCard: LiveCard, action: Action): Action {
  const { prompt, agent } = liveCard.summary.value;
  if (!prompt || !action.primary) return action;
  const says = [action.says, ...choicesInWords(liveCard, liveCard.hostChoices.value)].join(" and ");
  // Words beside a permission go as a message, and a subagent gets none.
  const forSubagent = prompt.topic === "permission" && prompt.subagent !== undefined;
  if (prompt.reachesModel && !forSubagent) return { ...action, says };
  const listener = forSubagent ? "A subagent" : agent.name;
  const { comments, files, value } = liveCard.draft;
  const hasMore = comments.trim() !== "" || files.length > 0 || value !== undefined;
  return {
    ...action,
    answer: { approve: true },
    says: ["your approval", ...choicesInWords(liveCard, liveCard.hostChoices.value)].join(" and "),
    caution: hasMore ? `${listener} takes words and files only with a rejection.` : undefined,
    takesNoWords: true,
  };
}
