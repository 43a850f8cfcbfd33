// `git format-patch` does not indent a commit's message, so its lines can look like a diff's.

const MAIL_START = /^From [0-9a-f]{40,64} Mon Sep 17 00:00:00 2001$/;

/** The places of the lines that are a mail's header or message. */
export function messageLines(lines: string[]): Set<number> {
  const places = new Set<number>();
  let start: number | undefined;
  lines.forEach((line, index) => {
    if (MAIL_START.test(line)) start ??= index;
    if (start === undefined || (line !== "---" && !line.startsWith("diff --git "))) return;
    for (let place = start; place < index; place++) places.add(place);
    start = undefined;
  });
  return places;
}
