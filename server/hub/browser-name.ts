type Names = [pattern: RegExp, name: string][];

// Each browser also claims to be those after it, so the first match is the one.
const BROWSERS: Names = [
  [/Edg(e|A|iOS)?\//, "Edge"],
  [/SamsungBrowser\//, "Samsung Internet"],
  [/Firefox\/|FxiOS\//, "Firefox"],
  [/Chrome\/|CriOS\//, "Chrome"],
  [/Safari\//, "Safari"],
];

const SYSTEMS: Names = [
  [/iPhone/, "iPhone"],
  [/iPad/, "iPad"],
  [/Android/, "Android"],
  [/Windows/, "Windows"],
  [/Macintosh/, "Mac"],
  [/CrOS/, "ChromeOS"],
  [/Linux/, "Linux"],
];

/** Like "Safari on iPhone". None of the header's own text is kept, since the name is printed in a terminal. */
export function browserName(userAgent = ""): string {
  const match = (names: Names) => names.find(([pattern]) => pattern.test(userAgent))?.[1];
  const [browser = "Browser", system] = [match(BROWSERS), match(SYSTEMS)];
  return system ? `${browser} on ${system}` : browser;
}
