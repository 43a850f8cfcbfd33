import { useMemo } from "preact/hooks";
import type { ChoiceSpec } from "../../../server/protocol/kinds/choice.ts";
import { movePicks, NO_PICKS, type PickDraft } from "../../../server/protocol/pick-draft.ts";
import { checkPicks, choicePicker, type Picker as PickerSpec, type Picks } from "../../../server/protocol/picks.ts";
import { roleOf } from "../../../server/protocol/roles.ts";
import { type Action, SKIP } from "../actions.tsx";
import { Comments, Frame } from "../frame.tsx";
import { useLiveCard } from "../hooks.ts";
import { Quotation, Remarks } from "../later-parts.tsx";
import { onDemand } from "../on-demand.tsx";
import { loadListParts, Picker } from "../picker/picker.tsx";
import { hasPreview, picksInWords, picksOf, unsentOther } from "../picker/rows.ts";
import { Markdown } from "../text.tsx";

const PickerWithPreviews = onDemand(async () => (await import("../picker/with-previews.tsx")).PickerWithPreviews);

const SEND_WITHOUT_PICKING: Action = {
  label: "Send without picking",
  answer: { withoutPick: true },
  says: "none of the options",
  declines: true,
};

export function loadParts(spec: ChoiceSpec) {
  return Promise.all([spec.options.some(hasPreview) && PickerWithPreviews.load(), loadListParts([spec])]);
}

export function unsent(spec: ChoiceSpec, value: PickDraft, answer?: Picks) {
  return unsentOther(value, answer, `your text in ${spec.other_label}`);
}

export function moveDraft(value: PickDraft | undefined, from: ChoiceSpec, to: ChoiceSpec) {
  return value && movePicks(value, choicePicker(from), choicePicker(to));
}

function bounds({ min, max }: PickerSpec): string {
  if (max === undefined) return min > 1 ? `, at least ${min}` : "";
  return min === max ? ` of ${max}` : min > 1 ? `, ${min} to ${max}` : `, up to ${max}`;
}

export function Ask() {
  const liveCard = useLiveCard();
  const spec = liveCard.content.spec as ChoiceSpec;
  const picker = useMemo(() => choicePicker(spec), [spec]);
  const value = (liveCard.draft.value as PickDraft | undefined) ?? { ...NO_PICKS, picked: spec.initial ?? [] };
  const { title, canExplain, agent, prompt } = liveCard.summary.value;
  const picks = picksOf(value);
  // A script reads only picks, and so may a host whose question takes no free text.
  const takesWords = prompt ? spec.allow_other : roleOf(agent).comesBack;
  const hasOnlyWords = takesWords && value.picked.length === 0 && liveCard.draft.comments.trim() !== "";
  const fault = checkPicks(picker, picks);
  const List = spec.options.some(hasPreview) ? PickerWithPreviews : Picker;

  return (
    <Frame
      input={
        (spec.allow_comments || liveCard.draft.comments) && (
          <Comments placeholder={canExplain ? "Comment, or a question for Explain" : undefined} />
        )
      }
      progress={spec.multiple && <span class="progress">{`${value.picked.length} picked${bounds(picker)}`}</span>}
      actions={[
        // First, so that its coming moves no other button under the pointer.
        hasOnlyWords && SEND_WITHOUT_PICKING,
        SKIP,
        {
          label: "Submit",
          primary: true,
          answer: picks,
          says: picksInWords(picker, picks),
          fault: fault && hasOnlyWords ? `${fault} Or press Send without picking.` : fault,
        },
      ]}
    >
      <Markdown source={spec.description} />
      <Remarks />
      <List
        picker={picker}
        value={value}
        label={title}
        explainable
        alone
        takesFocus
        onChange={(next) => liveCard.change({ value: next })}
      />
      {!spec.allow_other && value.otherText.trim() !== "" && (
        <Quotation heading="Typed before the question changed, and not sent" text={value.otherText} />
      )}
    </Frame>
  );
}
