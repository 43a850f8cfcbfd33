import type { Update } from "../protocol/results.ts";

export function attachmentLines(paths: string[] = []): string[] {
  return paths.length > 0 ? [`Attached files:\n${paths.map((path) => `- ${path}`).join("\n")}`] : [];
}

/** Updates as paragraphs, for results and hooks that have only text. */
export function updateParagraphs(updates: Update[], notAnAnswerTo: string): string[] {
  const messages = updates.filter((update) => update.kind === "message");
  const answers = updates.filter((update) => update.kind === "answer");
  const header = `The person wrote to you while you worked. These are new instructions, and not an answer to ${notAnAnswerTo}:`;
  return [
    ...(messages.length > 0 ? [header] : []),
    ...messages.flatMap(({ text, attachments, possibly_repeated, corrects }, index) => [
      `Message ${index + 1}${corrects ? ` (corrects: ${corrects})` : ""}${possibly_repeated ? " (you may have seen it already)" : ""}:\n${text}`,
      ...attachmentLines(attachments),
    ]),
    ...answers.map((answer) => `Update on your earlier request:\n${JSON.stringify(answer)}`),
  ];
}
