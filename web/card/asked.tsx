import type { Question } from "../../server/protocol/form/question.ts";
import type { Option } from "../../server/protocol/picks.ts";
import { Earlier } from "./earlier.tsx";
import { useLiveCard } from "./hooks.ts";
import { Preview } from "./picker/preview.tsx";
import { Thread } from "./picker/thread.tsx";
import { Inline, Markdown } from "./text.tsx";

function Options({ options = [], question }: { options?: Option[]; question?: string }) {
  const { thread } = useLiveCard().card.value;
  const threadOf = (index: number) =>
    thread.filter(({ about }) => about?.index === index && about.question === question);
  if (options.length === 0) return null;
  return (
    <ul class="stack loose">
      {options.map(({ label, recommended, description, preview, preview_html }, index) => (
        <li key={index} class="ruled">
          <b dir="auto">
            <Inline text={label} />
          </b>{" "}
          {recommended && <span class="chip good">Recommended</span>}
          <Markdown source={description} />
          <Preview option={{ label, preview, preview_html }} />
          <Thread explanations={threadOf(index)} />
        </li>
      ))}
    </ul>
  );
}

function FormQuestion({ question }: { question: Question }) {
  const { header, description, assumption, options } = question;
  return (
    <div>
      <p dir="auto">
        {header && <span class="chip">{header}</span>} <Inline text={question.question} />
      </p>
      <Markdown source={description} />
      {assumption !== undefined && <p class="note">Assumed: {assumption}</p>}
      <Options options={options} question={question.id} />
    </div>
  );
}

/** The whole of a settled choice or form, for someone who comes back to it later. */
export function Asked() {
  const liveCard = useLiveCard();
  const { spec } = liveCard.content;
  return (
    <section class="stack loose">
      <h2 class="note">What was asked</h2>
      <Earlier />
      {"final_reply" in spec && <Markdown source={spec.final_reply} />}
      {"description" in spec && <Markdown source={spec.description} />}
      {"options" in spec && <Options options={spec.options} />}
      {"questions" in spec && spec.questions.map((question) => <FormQuestion key={question.id} question={question} />)}
      <Thread explanations={liveCard.card.value.thread.filter(({ about }) => !about)} />
    </section>
  );
}
