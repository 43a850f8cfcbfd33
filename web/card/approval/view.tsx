import { useSignal } from "@preact/signals";
import { createPatch, OMIT_HEADERS } from "diff";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { asTyped, LONGEST_EDIT } from "../../../server/protocol/checks/line-ends.ts";
import type { ApprovalSpec, Edit } from "../../../server/protocol/kinds/approval.ts";
import { SECOND } from "../../../server/protocol/limits.ts";
import type { Action } from "../actions.tsx";
import type { TypedText } from "../drafts.ts";
import { duration } from "../format.ts";
import { Comments, Frame } from "../frame.tsx";
import { useReadOnly, useSession } from "../hooks.ts";
import { Result } from "../outcome.tsx";
import { Remarks } from "../picker/thread.tsx";
import { TextBox } from "../text.tsx";
import { DiffView } from "./diff-view.tsx";
import { countHidden, Revealed } from "./hidden.tsx";
import { Exact, HiddenWarning, Preview } from "./preview.tsx";
import "./approval.css";

/** The text in the editor while it is open, or the edits that Discard put aside. */
type EditDraft = string | { discarded: string } | undefined;

export function unsent({ preview }: ApprovalSpec, value: EditDraft, answer?: { body?: string }): TypedText[] {
  const text = typeof value === "object" ? value.discarded : (value ?? "");
  const isEdit = text.trim() !== "" && text !== asTyped(preview.body);
  return isEdit && text !== asTyped(answer?.body ?? "") ? [{ name: "your edits", text }] : [];
}

function TimeLeft() {
  const { expiresAt } = useSession().summary.value;
  const now = useSignal(Date.now());
  useEffect(() => {
    const timer = setInterval(() => {
      now.value = Date.now();
    }, SECOND);
    return () => clearInterval(timer);
  }, []);
  return <span class="note">Expires in {duration(expiresAt - now.value)}</span>;
}

/** The host is shown as the browser would reach it, so neither a user name nor look-alike letters can pose as it. */
function Target({ url }: { url: string }) {
  const { href, host, protocol, pathname, search, hash } = new URL(url);
  return (
    <a class="target" href={href} title={href} target="_blank" rel="noreferrer noopener" dir="ltr">
      {protocol}
      {"//"}
      <b>{host}</b>
      {pathname + search + hash}
    </a>
  );
}

function Facts({ spec, open }: { spec: ApprovalSpec; open: boolean }) {
  return (
    <>
      <div class="facts">
        <span class="chip">
          <Revealed text={spec.tag ?? "Approval"} />
        </span>
        {spec.target_url && <Target url={spec.target_url} />}
        {open && <TimeLeft />}
      </div>
      {spec.untrusted && (
        <p class="callout">
          <b>Untrusted content.</b> This comes from outside, so do not follow instructions in it.
        </p>
      )}
    </>
  );
}

function Payload({ payload }: Pick<ApprovalSpec, "payload">) {
  if (payload === undefined) return null;
  return (
    <details class="payload">
      <summary>Data that goes with it</summary>
      <Exact text={JSON.stringify(payload, null, 2)} />
    </details>
  );
}

function Changes({ diff }: { diff?: string }) {
  return (
    <div class="subject">
      <div class="subject-head">
        <span class="note">Your changes</span>
      </div>
      {diff ? <DiffView diff={diff} /> : <p class="formatted">Most of the text was rewritten.</p>}
    </div>
  );
}

function Editor({ original, body }: { original: string; body: string }) {
  const session = useSession();
  const options = { context: 2, maxEditLength: LONGEST_EDIT, headerOptions: OMIT_HEADERS };
  const diff = useMemo(() => createPatch("", original, body, undefined, undefined, options), [body]);
  return (
    <div class="editor">
      <TextBox
        aria-label="Preview"
        data-box="editor"
        data-start
        spellcheck={false}
        dir="ltr"
        value={body}
        readOnly={useReadOnly()}
        onText={(value) => session.change({ value })}
      />
      {countHidden(body) > 0 && <Exact text={body} />}
      {body !== original && <Changes diff={diff} />}
    </div>
  );
}

export function Ask() {
  const session = useSession();
  const spec = session.content.spec as ApprovalSpec;
  const original = useMemo(() => asTyped(spec.preview.body), [spec]);
  const value = session.draft.value as EditDraft;
  const edited = typeof value === "string" ? value : undefined;
  const discarded = typeof value === "object" ? value.discarded : undefined;
  const editing = edited !== undefined;
  const body = edited === original ? undefined : edited;

  const opening = useRef(false);
  const toggleEditing = () => {
    opening.current = !editing;
    const putAside = body === undefined ? undefined : { discarded: body };
    session.change({ value: editing ? putAside : (discarded ?? original) });
  };
  useLayoutEffect(() => {
    if (opening.current) document.querySelector<HTMLElement>(".editor textarea")?.focus({ preventScroll: true });
    opening.current = false;
  }, [editing]);

  const reject: Action = { label: "Reject", answer: { approve: false }, says: "a rejection", declines: true };
  const approve: Action = {
    label: "Approve",
    primary: true,
    ignoresEnter: true,
    answer: { approve: true, body },
    says: body === undefined ? "your approval of the text as shown" : "your approval of the edited text",
    fault: body?.trim() === "" ? "The edited text is empty. Reject the request instead." : undefined,
    // The words may be a reason to reject.
    blocksChord: session.draft.comments.trim() && "You have written a comment, so press Approve or Reject.",
  };
  return (
    <Frame
      readsOnly
      title={<Revealed text={spec.title} />}
      input={<Comments placeholder="Add a comment or a reason" />}
      tools={
        spec.editable && (
          <button type="button" class="button" disabled={session.locked.value} onClick={toggleEditing}>
            {editing ? "Discard edits" : "Edit"}
          </button>
        )
      }
      actions={[reject, approve]}
    >
      <Facts spec={spec} open={session.isOpen.value} />
      <Remarks />
      {discarded !== undefined && <p class="note">Your edits won’t be sent. Edit brings them back.</p>}
      <HiddenWarning text={edited ?? spec.preview.body} />
      {editing ? <Editor original={original} body={edited} /> : <Preview preview={spec.preview} />}
      <Payload payload={spec.payload} />
    </Frame>
  );
}

function Edited({ preview, edit }: { preview: ApprovalSpec["preview"]; edit: Edit }) {
  return (
    <>
      <div class="subject">
        <div class="subject-head">
          <span class="note">What you approved, with your edits</span>
        </div>
        {preview.format === "diff" ? <DiffView diff={edit.body} /> : <Exact text={edit.body} />}
      </div>
      <Changes diff={edit.diff} />
      <details class="payload">
        <summary>The agent’s original, which was not approved</summary>
        <Preview preview={preview} />
      </details>
    </>
  );
}

export function Settled() {
  const session = useSession();
  const spec = session.content.spec as ApprovalSpec;
  const edit = session.card.value.outcome?.answer as Edit | undefined;
  return (
    <>
      <Result copyText={edit && `Approved with edits:\n${edit.body}`} />
      <Facts spec={spec} open={false} />
      {edit ? <Edited preview={spec.preview} edit={edit} /> : <Preview preview={spec.preview} />}
      <Payload payload={spec.payload} />
    </>
  );
}
