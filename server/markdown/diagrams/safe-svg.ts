import { restore } from "./labels.ts";

const ELEMENTS = new Set("svg g defs marker rect circle ellipse line polyline polygon path text tspan".split(" "));
const ATTRIBUTES = new Set(
  `id viewBox width height x y x1 y1 x2 y2 cx cy r rx ry dx dy d points transform fill stroke opacity stroke-width
  stroke-dasharray stroke-linejoin stroke-linecap marker-start marker-end markerWidth markerHeight refX refY orient
  overflow text-anchor text-decoration font-size font-weight font-style`.split(/\s+/),
);
/** Numbers, names, colours, the theme's variables and markers. Nothing with these can hold an address. */
const PLAIN_VALUE = /^(?:[\w\s.,#%+-]|(?:var|rgba?|hsla?|translate|scale|rotate)\([\w\s.,%-]*\)|url\(#[\w-]+\))*$/;
const OWN_COLOUR = /^(?!var\(|none$)/;

function attributeValue(element: string, name: string, value: string, prefix: string): string {
  if (name === "id") return `${prefix}${value}`;
  if (name !== "fill" || !OWN_COLOUR.test(value)) return value.replace("url(#", `url(#${prefix}`);
  // A colour that the agent chose suits one theme at most, so it only tints a shape.
  return element === "text" ? "var(--_text)" : `color-mix(in srgb, ${value} 30%, var(--bg))`;
}

function safeTag(tag: string, prefix: string): string {
  const [, slash, element = ""] = /^<(\/?)(\w+)/.exec(tag) ?? [];
  if (!ELEMENTS.has(element)) return "";
  if (slash) return `</${element}>`;
  const attributes = [...tag.matchAll(/\s([\w-]+)="([^"]*)"/g)]
    .filter(([, name = "", value = ""]) => ATTRIBUTES.has(name) && PLAIN_VALUE.test(value))
    .map(([, name = "", value = ""]) => ` ${name}="${attributeValue(element, name, value, prefix)}"`);
  const [styled = ""] = / class="mono"/.exec(tag) ?? [];
  return `<${element}${attributes.join("")}${styled}${tag.endsWith("/>") ? "/" : ""}>`;
}

/** Writes the drawing again with only shapes and text. `prefix` keeps its ids apart from other diagrams' in a page. */
export function safeSvg(svg: string, prefix: string): string {
  return svg.replace(/<(style|title)>[\s\S]*?<\/\1>/g, "").replace(/<[^<>]*>|[^<]+|</g, (part) => {
    if (part.startsWith("<")) return safeTag(part, prefix);
    return restore(part).replaceAll(">", "&gt;").replace(/\s+/g, " ");
  });
}
