import { useSignal } from "@preact/signals";
import type { ComponentChildren, ComponentProps } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { type Action, ActionButton, keyMayPerform, perform, SendLine } from "./actions.tsx";
import { heldBack, isTextField } from "./arming.ts";
import { AttachButton, Attachments } from "./attachments.tsx";
import { MODIFIER } from "./format.ts";
import { Heading } from "./heading.tsx";
import { useLiveCard, useReadOnly, useWindowEvents } from "./hooks.ts";
import { altKey, type Bindings, SEND_CHORD, TEXT, type TextField } from "./keyboard.ts";
import { Interruption, ReplacedWords, TerminalNotice } from "./later-parts.tsx";
import { ErrorLine, TextBox } from "./text.tsx";

/** The keys that the window around the card uses. */
const WINDOW_KEYS = ["?", "[", "]"];
const HELD_BACK = "Not sent, in case that key was meant for another window. Pause, then press it again.";

export function Comments({ placeholder = "Add a comment", ...props }: Partial<ComponentProps<typeof TextBox>>) {
  const liveCard = useLiveCard();
  return (
    <TextBox
      aria-label="Comments"
      data-box="comments"
      placeholder={placeholder}
      value={liveCard.draft.comments}
      readOnly={useReadOnly()}
      onText={(comments) => liveCard.change({ comments })}
      {...props}
    />
  );
}

function Hints({ main }: { main?: Action }) {
  const { keyboard } = useLiveCard();
  const focused = keyboard.focused.value;
  const wouldSend = main && !main.fault && !keyboard.sendingBlock();
  const bindings = focused ? keyboard.winning(focused) : [];
  const hints = bindings.flatMap(({ hint, submits }) => (hint && (!submits || wouldSend) ? [hint] : []));
  return (
    <p class="hints">
      {hints
        .filter(([, meaning], index) => hints.findIndex((hint) => hint[1] === meaning) === index)
        .map(([keys, meaning]) => (
          <span key={keys}>
            <kbd>{keys}</kbd> {meaning}
          </span>
        ))}
    </p>
  );
}

/** The line describes the button under the pointer or in focus, and otherwise the main one. */
function Buttons({ actions, main, children }: { actions: Action[]; main?: Action; children: ComponentChildren }) {
  const lineId = useId();
  const { isOpen, keyboard } = useLiveCard();
  const hovered = useSignal<string | undefined>(undefined);
  const onHover = (label?: string) => {
    hovered.value = label;
  };
  // A pointer that rests on Skip says nothing about what the keys will send.
  useWindowEvents(["keydown"], () => onHover());
  const attended = hovered.value ?? keyboard.focused.value?.getAttribute("data-action");
  const described = isOpen.value && (actions.find(({ label }) => label === attended) ?? main);
  return (
    <>
      {described && <SendLine id={lineId} action={described} />}
      {children}
      {actions.map((action) => (
        <ActionButton
          key={action.label}
          {...{ action, onHover }}
          describedBy={action === described ? lineId : undefined}
        />
      ))}
    </>
  );
}

interface FrameProps {
  title?: ComponentChildren;
  children: ComponentChildren;
  /** The box above the buttons. Typing that has no other place goes into it. */
  input?: ComponentChildren;
  /** The ways to answer, in the order of their buttons. One of them is `primary`. */
  actions: (Action | false)[];
  /** Controls above the box that change what the main button does. */
  settings?: ComponentChildren;
  /** Controls beside the buttons that send nothing. */
  tools?: ComponentChildren;
  /** How far the person has got. */
  progress?: ComponentChildren;
  /** The content has no controls, so the keyboard scrolls it by focusing it. */
  readsOnly?: boolean;
}

/** What every open card has: a heading, content that scrolls, and the only controls that can send an answer. */
export function Frame({ title, children, input, settings, tools, progress, readsOnly, ...props }: FrameProps) {
  const liveCard = useLiveCard();
  const { keyboard, isOpen } = liveCard;
  const [scroller, dock] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const actions = props.actions.filter((action) => action !== false);
  const main = actions.find(({ primary }) => primary);
  const locked = liveCard.locked.value;
  const error = liveCard.error.value ?? liveCard.keeper.fault.value;

  function scrollPage({ key }: KeyboardEvent): void {
    const box = scroller.current;
    box?.scrollBy(0, box.clientHeight * (key === "PageDown" ? 0.85 : -0.85));
  }

  /** On a card with no box above its buttons, the only place for words is Other. */
  const mainBox = () =>
    dock.current?.querySelector<TextField>(".entry textarea") ??
    scroller.current?.querySelector<TextField>(".option textarea") ??
    null;

  function bindings(focused: Element): Bindings {
    const inBox = isTextField(focused);
    const pressed = actions.find(({ label }) => label === focused.getAttribute("data-action"));
    const verb = (action: Action) => (action.label === "Submit" ? "send" : action.label.toLowerCase());
    const reject = actions.find(({ label }) => label === "Reject");
    const inDock = dock.current?.contains(focused) || focused.matches("main");
    return [
      pressed &&
        !pressed.fault &&
        (pressed.declines || !keyboard.sendingBlock()) && {
          keys: [" "],
          hint: [pressed.ignoresEnter ? "Space" : "Enter", verb(pressed)],
        },
      // From Reject or Skip, sending the main answer would be a surprise.
      pressed && pressed !== main && { keys: [SEND_CHORD] },
      main && {
        keys: [SEND_CHORD],
        submits: true,
        hint: main.blocksChord ? undefined : [`${MODIFIER} Enter`, verb(main)],
      },
      reject && { ...altKey("N", "reject"), sends: true, run: () => perform(liveCard, reject) },
      focused.matches("textarea") && { keys: ["Enter"], hint: ["Enter", "new line"] },
      inDock && focused.scrollHeight <= focused.clientHeight && { keys: ["PageDown", "PageUp"], run: scrollPage },
      !inBox && { keys: WINDOW_KEYS, hint: ["?", "all keys"] },
      { keys: [TEXT], typeInto: mainBox },
    ];
  }

  useLayoutEffect(() => {
    keyboard.fallback = {
      bindings,
      submit: (event) => main && keyMayPerform(event, main, liveCard) && perform(liveCard, main),
    };
    keyboard.changed();
    return () => {
      keyboard.fallback = undefined;
    };
  });
  const attach = <AttachButton uploads={liveCard.uploads} label="Attach files" locked={locked} />;

  return (
    <>
      <div ref={scroller} class="scroll" tabIndex={readsOnly || !isOpen.value ? 0 : undefined}>
        <div class="sheet">
          <Heading title={title} />
          {children}
          {liveCard.summary.value.prompt && <TerminalNotice />}
        </div>
      </div>
      <div ref={dock} class="dock">
        {!isOpen.value && <Interruption />}
        {settings}
        {Boolean(liveCard.draft.replaced?.length) && <ReplacedWords />}
        <Attachments uploads={liveCard.uploads} locked={locked} />
        {input && (
          <div class="entry">
            {input}
            {attach}
          </div>
        )}
        <div class="actions row wraps">
          <ErrorLine text={error ?? (heldBack.value ? HELD_BACK : undefined)} />
          <Buttons {...{ actions, main }}>
            {!input && attach}
            {progress}
            <Hints main={main} />
            {tools}
          </Buttons>
        </div>
      </div>
    </>
  );
}
