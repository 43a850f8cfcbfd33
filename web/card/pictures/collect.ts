import type { Option } from "../../../server/protocol/picks.ts";
import type { Session } from "../session.ts";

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

function optionsOf({ content: { spec } }: Session): Option[] {
  if ("questions" in spec) return spec.questions.flatMap(({ options = [] }) => options);
  return "options" in spec ? spec.options : [];
}

function picturesOf(option: Option, session: Session): Picture[] {
  const { label, description = "", preview = "", preview_html } = option;
  const template = document.createElement("template");
  const html = session.html(description) + session.html(preview);
  if (html.includes("data-picture")) template.innerHTML = html;
  const address = session.mockupAddress(preview_html);
  return [...(address ? [{ key: address, caption: label }] : []), ...picturesIn(template.content, label)];
}

/** Every picture of a card once, with those of the previews that are not on show. */
export function collectPictures(root: Element, session?: Session): Picture[] {
  const ofOptions = session ? optionsOf(session).flatMap((option) => picturesOf(option, session)) : [];
  const known = new Set(ofOptions.map(({ key }) => key));
  const others = picturesIn(root).filter(({ key }) => !known.has(key));
  const all = [...others, ...ofOptions];
  return all.filter((picture, place) => all.findIndex(({ key }) => key === picture.key) === place);
}
