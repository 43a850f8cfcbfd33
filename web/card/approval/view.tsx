import { useSignal } from "@preact/signals";
import { createPatch, OMIT_HEADERS } from "diff";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { asTyped, LONGEST_EDIT } from "../../../server/protocol/checks/line-ends.ts";
import type { ApprovalSpec, Edit } from "../../../server/protocol/kinds/approval.ts";
import { SECOND } from "../../../server/protocol/limits.ts";
import { duration, MODIFIER } from "../format.ts";
import { Action, Comments, Frame } from "../frame.tsx";
import { useSession } from "../hooks.ts";
import { Result } from "../outcome.tsx";
import { Remarks } from "../picker/thread.tsx";
import { TextBox } from "../text.tsx";
import { DiffView } from "./diff-view.tsx";
import { countHidden, Revealed } from "./hidden.tsx";
import { Exact, HiddenWarning, Preview } from "./preview.tsx";
import "./approval.css";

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
  const root = useRef<HTMLDivElement>(null);
  const options = { context: 2, maxEditLength: LONGEST_EDIT, headerOptions: OMIT_HEADERS };
  const diff = useMemo(() => createPatch("", original, body, undefined, undefined, options), [body]);
  useLayoutEffect(() => root.current?.querySelector("textarea")?.focus({ preventScroll: true }), []);
  return (
    <div ref={root} class="editor">
      <TextBox
        aria-label="Preview"
        spellcheck={false}
        dir="ltr"
        value={body}
        readOnly={session.locked.value}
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
  const edited = session.draft.value as string | undefined;
  const editing = edited !== undefined;
  const discarded = useRef<string | undefined>(undefined);
  const toggleEditing = () => {
    session.change({ value: editing ? undefined : (discarded.current ?? original) });
    discarded.current = edited === original ? undefined : edited;
  };
  const approve = () => session.send({ approve: true, body: edited === original ? undefined : edited });
  return (
    <Frame
      readsOnly
      title={<Revealed text={spec.title} />}
      onSend={approve}
      hints={[[`${MODIFIER} Enter`, "approve"]]}
      note={discarded.current !== undefined && "Your edits won’t be sent. Edit brings them back."}
      input={<Comments placeholder="Add a comment or a reason" />}
      actions={
        <>
          {spec.editable && (
            <button type="button" class="button" disabled={session.locked.value} onClick={toggleEditing}>
              {editing ? "Discard edits" : "Edit"}
            </button>
          )}
          <Action label="Reject" onClick={() => session.send({ approve: false })} />
          <Action label="Approve" primary ignoresEnter onClick={approve} />
        </>
      }
    >
      <Facts spec={spec} open={session.isOpen.value} />
      <Remarks />
      <HiddenWarning text={edited ?? spec.preview.body} />
      {editing ? <Editor original={original} body={edited} /> : <Preview preview={spec.preview} />}
      <Payload payload={spec.payload} />
    </Frame>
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
      {edit && <Changes diff={edit.diff} />}
      <Preview preview={spec.preview} />
    </>
  );
}
