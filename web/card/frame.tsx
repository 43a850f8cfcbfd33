import type { ComponentChildren } from "preact";
import { armed, heldBack, keyMaySend } from "./arming.ts";
import { AttachButton, Attachments } from "./attachments.tsx";
import { isSendChord, useKeys, useSession } from "./hooks.ts";
import { useHost } from "./host.ts";
import { Overtaken } from "./outcome.tsx";
import { Inline, TextBox } from "./text.tsx";

/** Keeps Enter and Space from pressing a sending button before the keyboard can be trusted. */
export function guardKeys(event: KeyboardEvent): void {
  const presses = (event.key === "Enter" || event.key === " ") && !isSendChord(event);
  if (presses && !keyMaySend(event)) event.preventDefault();
}

interface ActionProps {
  label: string;
  primary?: boolean;
  /** For a button that a bare Enter must never press. */
  ignoresEnter?: boolean;
  onClick(): void;
}

/** A button that sends. */
export function Action({ label, primary, ignoresEnter, onClick }: ActionProps) {
  const disabled = useSession().locked.value || !armed.value;
  const onKeyDown = (event: KeyboardEvent) =>
    ignoresEnter && event.key === "Enter" && !isSendChord(event) ? event.preventDefault() : guardKeys(event);
  return (
    <button
      type="button"
      class={primary ? "button primary" : "button"}
      data-secondary={primary ? undefined : ""}
      {...{ disabled, onClick, onKeyDown }}
    >
      {label}
    </button>
  );
}

function Listening() {
  const host = useHost();
  const session = useSession();
  const { id, awaited, agentPresent } = session.summary.value;
  if (session.sending.value) return <span class="state">Sending…</span>;
  if (!host.connected.value) return <span class="state">Connecting…</span>;
  if (awaited) return <span class="state live">Waiting for you</span>;
  if (session.explaining.value && agentPresent) return <span class="state live">Writing an explanation</span>;
  if (agentPresent) return <span class="state">Not listening now. Your answer will be kept.</span>;
  return (
    <>
      <span class="state">Has gone. Your answer will be kept.</span>
      <button type="button" class="link" onClick={() => host.dismiss(id).catch(host.reportFault)}>
        Dismiss
      </button>
    </>
  );
}

/** Who asks, and what. */
export function Heading({ title }: { title?: ComponentChildren }) {
  const session = useSession();
  const { agent, title: plainTitle } = session.summary.value;
  const { name, project } = useHost().labelsOf(agent);
  return (
    <>
      <div class="asker">
        <span>
          <b>{name}</b> in <b title={agent.project}>{project}</b>
        </span>
        <span role="status">{session.isOpen.value && <Listening />}</span>
      </div>
      <h1 dir="auto">{title ?? <Inline text={plainTitle} />}</h1>
    </>
  );
}

export function Comments({ placeholder = "Add a comment" }: { placeholder?: string }) {
  const session = useSession();
  return (
    <TextBox
      aria-label="Comments"
      placeholder={placeholder}
      value={session.draft.comments}
      readOnly={session.locked.value}
      onText={(comments) => session.change({ comments })}
    />
  );
}

export type Hint = [keys: string, meaning: string];

interface FrameProps {
  title?: ComponentChildren;
  children: ComponentChildren;
  /** The box above the buttons. */
  input?: ComponentChildren;
  actions: ComponentChildren;
  hints: Hint[];
  note?: ComponentChildren;
  /** How far the person has got. */
  progress?: ComponentChildren;
  /** The content has no controls, so the keyboard scrolls it by focusing it. */
  readsOnly?: boolean;
  /** What Ctrl/Cmd+Enter does. */
  onSend(): void;
}

/** What every open card has: a heading, content that scrolls, and controls that stay in view. */
export function Frame({ title, children, input, actions, hints, note, progress, readsOnly, onSend }: FrameProps) {
  const session = useSession();
  const locked = session.locked.value;
  const error = session.error.value ?? session.keeper.fault.value;
  useKeys((event) => {
    if (!isSendChord(event)) return;
    event.preventDefault();
    // From Reject, Skip or outside the card, sending the main answer would be a surprise.
    const elsewhere = (event.target as Element).closest("header, footer, [data-secondary]");
    if (!elsewhere && keyMaySend(event)) onSend();
  });
  const attach = <AttachButton uploads={session.uploads} label="Attach files" locked={locked} />;

  return (
    <>
      <div class="scroll" tabIndex={readsOnly || !session.isOpen.value ? 0 : undefined}>
        <div class="sheet">
          <Heading title={title} />
          {children}
        </div>
      </div>
      <div class="dock">
        <Overtaken />
        {note && !locked && <p class="note">{note}</p>}
        <Attachments uploads={session.uploads} locked={locked} />
        {input && (
          <div class="entry">
            {input}
            {attach}
          </div>
        )}
        <div class="actions">
          {(error || heldBack.value) && (
            <p class="error" role="alert">
              {error ?? "Not sent, in case that key was meant for another window. Pause, then press it again."}
            </p>
          )}
          {!input && attach}
          {progress}
          <p class="hints">
            {hints.map(([keys, meaning]) => (
              <span key={keys}>
                <kbd>{keys}</kbd> {meaning}
              </span>
            ))}
          </p>
          {actions}
        </div>
      </div>
    </>
  );
}
