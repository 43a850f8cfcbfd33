import type { FeedbackSpec } from "../../../server/protocol/kinds/feedback.ts";
import { type Action, SKIP } from "../actions.tsx";
import { Earlier } from "../earlier.tsx";
import { quoted } from "../format.ts";
import { Frame } from "../frame.tsx";
import { useReadOnly, useSession } from "../hooks.ts";
import { Result } from "../outcome.tsx";
import { Remarks } from "../picker/thread.tsx";
import { Markdown, TextBox } from "../text.tsx";

export const heading = "How does this look?";

/** The reply is the draft's comments, so that it goes along with a Skip too. There is no other text. */
export const unsent = () => [];

function Rounds() {
  return (
    <>
      <Earlier asked={({ spec }) => spec.kind === "feedback" && <Markdown source={spec.summary} />} />
      <div class="summary">
        <Markdown source={(useSession().content.spec as FeedbackSpec).summary} />
      </div>
    </>
  );
}

export function Ask() {
  const session = useSession();
  const { comments: text, files } = session.draft;
  const written = text.trim() !== "";
  const hasFiles = files.length + session.uploads.underWay.value > 0;
  const done: Action = {
    label: "Done",
    answer: { text, done: true },
    says: written ? quoted(text) : "no reply",
    caution: "It ends the exchange.",
    holdsComments: true,
  };
  const submit: Action = {
    label: "Submit",
    primary: true,
    answer: { text, done: false },
    says: written ? quoted(text) : "no reply",
    fault: written || hasFiles ? undefined : "Write a reply first.",
    holdsComments: true,
  };
  return (
    <Frame
      readsOnly
      title={heading}
      input={
        <TextBox
          class="roomy"
          data-start
          data-box="comments"
          aria-label="Feedback"
          placeholder="What should change, or what comes next? You can paste a screenshot."
          value={text}
          readOnly={useReadOnly()}
          onText={(comments) => session.change({ comments })}
        />
      }
      actions={[SKIP, done, submit]}
    >
      <Rounds />
      <Remarks />
    </Frame>
  );
}

export function Settled() {
  return (
    <>
      <Result />
      <Rounds />
    </>
  );
}
