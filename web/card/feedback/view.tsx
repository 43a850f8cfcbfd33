import { useLayoutEffect, useRef } from "preact/hooks";
import type { FeedbackSpec } from "../../../server/protocol/kinds/feedback.ts";
import { Earlier } from "../earlier.tsx";
import { MODIFIER } from "../format.ts";
import { Action, Frame } from "../frame.tsx";
import { useSession } from "../hooks.ts";
import { Result } from "../outcome.tsx";
import { Remarks } from "../picker/thread.tsx";
import { Markdown, TextBox } from "../text.tsx";

export const heading = "How does this look?";

/** The conversation so far, opened at its newest summary. */
function Rounds() {
  const { content } = useSession();
  const latest = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (content.earlier.length > 0) latest.current?.scrollIntoView({ block: "start" });
  }, []);
  return (
    <>
      <Earlier asked={({ spec }) => spec.kind === "feedback" && <Markdown source={spec.summary} />} />
      <div ref={latest} class="summary">
        <Markdown source={(content.spec as FeedbackSpec).summary} />
      </div>
    </>
  );
}

export function Ask() {
  const session = useSession();
  // The reply is kept as the draft's comments, so that it goes along with a Skip too.
  const text = session.draft.comments;
  const reply = (done: boolean) => session.send({ text, done }, "");
  return (
    <Frame
      readsOnly
      title={heading}
      onSend={() => reply(false)}
      hints={[
        [`${MODIFIER} Enter`, "send"],
        [`${MODIFIER} V`, "paste a screenshot"],
      ]}
      input={
        <TextBox
          class="roomy"
          data-start
          aria-label="Feedback"
          placeholder="What should change, or what comes next?"
          value={text}
          readOnly={session.locked.value}
          onText={(comments) => session.change({ comments })}
        />
      }
      actions={
        <>
          <Action label="Skip" onClick={() => session.send({ skip: true })} />
          <Action label="Done" onClick={() => reply(true)} />
          <Action label="Submit" primary onClick={() => reply(false)} />
        </>
      }
    >
      <Rounds />
      <Remarks />
    </Frame>
  );
}

export function Settled() {
  const result = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => result.current?.scrollIntoView({ block: "nearest" }), []);
  return (
    <>
      <Rounds />
      <div ref={result}>
        <Result />
      </div>
    </>
  );
}
