const names = (list: string) => new Set(list.split(/\s+/));

/** Without `a`, a box that has a `click` line is drawn as any other. */
const ELEMENTS = names(`svg g defs linearGradient stop rect circle ellipse line polyline polygon path image text tspan
  title desc animate animateMotion`);
/** Without `class`, a name that the diagram chose cannot take on the page's styles or behaviour. */
const ATTRIBUTES = names(`id viewBox preserveAspectRatio width height x y x1 y1 x2 y2 cx cy r rx ry dx dy d points
  transform fill fill-opacity fill-rule clip-rule color opacity stroke stroke-width stroke-opacity stroke-dasharray
  stroke-dashoffset stroke-linejoin stroke-linecap stroke-miterlimit offset stop-color stop-opacity gradientUnits
  text-anchor text-decoration dominant-baseline letter-spacing xml:space font-family font-size font-weight font-style
  attributeName from to values keyTimes keyPoints calcMode path dur repeatCount`);
/** Anything that is fetched, as opposed to a gradient of the drawing itself. */
const ADDRESS = /url\((?!#)|\\/i;

function isSafe(name: string, value: string): boolean {
  return name === "href" ? value.startsWith("data:image/") : ATTRIBUTES.has(name) && !ADDRESS.test(value);
}

function safeTag(tag: string): string {
  const [, slash, element = ""] = /^<(\/?)(\w+)/.exec(tag) ?? [];
  if (!ELEMENTS.has(element)) return "";
  if (slash) return `</${element}>`;
  const attributes = [...tag.matchAll(/\s([\w:-]+)="([^"]*)"/g)]
    .filter(([, name = "", value = ""]) => isSafe(name, value))
    .map(([attribute]) => attribute);
  return `<${element}${attributes.join("")}${tag.endsWith("/>") ? "/" : ""}>`;
}

/** Writes a drawing again with only shapes and text, and with its size in pixels, which the page scales it from. */
export function safeSvg(svg: string, { width, height }: { width: number; height: number }): string {
  const sized = svg.replace(/^<svg[^>]*/, (root) => {
    return `${root.replace(/ (id|width|height)="[^"]*"/g, "")} width="${width}" height="${height}"`;
  });
  return sized.replace(/<[^<>]*>|</g, safeTag);
}
