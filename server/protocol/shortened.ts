/** Never cuts an emoji in two, since its half is no Unicode text and a model's API may refuse the whole result. */
export function shortened(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest).replace(/\p{Surrogate}$/u, "")}…` : text;
}
