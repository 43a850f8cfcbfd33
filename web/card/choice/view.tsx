import { useMemo } from "preact/hooks";
import { checkPicks, choicePicker, type Picker as PickerSpec } from "../../../server/protocol/checks/picks.ts";
import type { ChoiceSpec } from "../../../server/protocol/kinds/choice.ts";
import { Action, Comments, Frame, type Hint } from "../frame.tsx";
import { useSession } from "../hooks.ts";
import { FILTER_ABOVE, Picker } from "../picker/picker.tsx";
import { NO_PICKS, type PickDraft, picksOf } from "../picker/rows.ts";
import { Remarks } from "../picker/thread.tsx";
import { Markdown } from "../text.tsx";

function bounds({ min, max }: PickerSpec): string {
  if (max === undefined) return min > 1 ? `, at least ${min}` : "";
  return min === max ? ` of ${max}` : min > 1 ? `, ${min} to ${max}` : `, up to ${max}`;
}

function hintsFor({ multiple, options }: PickerSpec, explains: boolean): Hint[] {
  const hints: (Hint | false)[] = [
    multiple ? ["Space", "tick"] : ["↑↓", "pick"],
    ["Enter", "send"],
    options.length > FILTER_ABOVE && ["/", "filter"],
    explains && ["E", "explain"],
    ["?", "all keys"],
  ];
  return hints.filter((hint) => hint !== false);
}

export function Ask() {
  const session = useSession();
  const spec = session.content.spec as ChoiceSpec;
  const picker = useMemo(() => choicePicker(spec), [spec]);
  const value = (session.draft.value as PickDraft | undefined) ?? NO_PICKS;
  const { title, agent } = session.summary.value;

  function submit(): void {
    const picks = picksOf(value);
    session.error.value = checkPicks(picker, picks);
    if (!session.error.value) session.send(picks);
  }

  return (
    <Frame
      onSend={submit}
      hints={hintsFor(picker, !agent.script)}
      input={
        (spec.allow_comments || session.draft.comments) && (
          <Comments placeholder={agent.script ? undefined : "Comment, or a question for Explain"} />
        )
      }
      progress={spec.multiple && <span class="progress">{`${value.picked.length} picked${bounds(picker)}`}</span>}
      actions={
        <>
          <Action label="Skip" onClick={() => session.send({ skip: true })} />
          <Action label="Submit" primary onClick={submit} />
        </>
      }
    >
      <Markdown source={spec.description} />
      <Remarks />
      <Picker
        picker={picker}
        value={value}
        label={title}
        explainable
        alone
        takesFocus
        onChange={(next) => session.change({ value: next })}
        onSubmit={submit}
      />
    </Frame>
  );
}
