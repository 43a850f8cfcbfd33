/** Lower case without accents or backticks, so that "cafe" finds "Café". */
export function searchable(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f`]/g, "")
    .toLowerCase();
}
