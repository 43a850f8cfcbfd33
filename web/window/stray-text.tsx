import { useLayoutEffect } from "preact/hooks";
import { IconButton } from "../card/buttons.tsx";
import { CopyButton } from "../card/copy.tsx";
import { forgetStrayText, strayText } from "../card/stray-keys.ts";
import { Words } from "../card/words.tsx";
import { fitWindow } from "./fit.ts";
import "./stray-text.css";

/** A window that is still being fitted to its card reports sizes that do not agree. */
const FIRST_FIT_ENDS_WITHIN = 300;

/** Shows the typing that `stray-keys.ts` has kept out of the card. */
export function StrayText() {
  // The window grows by this strip, so that the card keeps its room.
  useLayoutEffect(() => {
    setTimeout(fitWindow, FIRST_FIT_ENDS_WITHIN);
  }, []);
  return (
    <section class="stray row" aria-label="Typed for another window">
      <div>
        <p role="status">Meant for another window? This is no part of your answer.</p>
        <Words text={strayText.value} />
      </div>
      <CopyButton text={strayText.value} />
      <IconButton icon="close" label="Discard this text" onClick={forgetStrayText} />
    </section>
  );
}
