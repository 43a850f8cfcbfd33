import type { Option } from "../../../server/protocol/picks.ts";
import type { LiveCard } from "../live-card.ts";

export interface Picture {
  /** The `data-picture` of the button that opens it. For a mock-up, that is its address. */
  key: string;
  /** The option that it belongs to, or else its own name. */
  caption: string;
  /** An `img` or an `svg`. A mock-up has none. */
  element?: Element;
}

function picturesIn(root: ParentNode, label?: string): Picture[] {
  return [...root.querySelectorAll<HTMLElement>(".picture")].map(({ dataset, firstElementChild: element }) => ({
    key: dataset.picture ?? "",
    caption: label ?? element?.getAttribute("alt") ?? "Diagram",
    element: element ?? undefined,
  }));
}

function optionsOf({ content: { spec } }: LiveCard): Option[] {
  if ("questions" in spec) return spec.questions.flatMap(({ options = [] }) => options);
  return "options" in spec ? spec.options : [];
}

function picturesOf(option: Option, liveCard: LiveCard): Picture[] {
  const { label, description = "", preview = "", preview_html } = option;
  const template = document.createElement("template");
  const html = liveCard.html(description) + liveCard.html(preview);
  if (html.includes("data-picture")) template.innerHTML = html;
  const address = liveCard.mockupAddress(preview_html);
  return [...(address ? [{ key: address, caption: label }] : []), ...picturesIn(template.content, label)];
}

/** Every picture of a card once, with those of the previews that are not on show. */
export function collectPictures(root: Element, liveCard?: LiveCard): Picture[] {
  const ofOptions = liveCard ? optionsOf(liveCard).flatMap((option) => picturesOf(option, liveCard)) : [];
  const known = new Set(ofOptions.map(({ key }) => key));
  const others = picturesIn(root).filter(({ key }) => !known.has(key));
  const all = [...others, ...ofOptions];
  return all.filter((picture, place) => all.findIndex(({ key }) => key === picture.key) === place);
}
