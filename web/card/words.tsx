import "./words.css";

/** What the person wrote, with its line ends. */
export function Words({ text }: { text: string }) {
  return (
    <p class="said" dir="auto">
      {text}
    </p>
  );
}

/** The person's words, set apart from the text around them. */
export function Quotation({ text, heading }: { text?: string; heading?: string }) {
  if (!text) return null;
  return (
    <p class="said ruled" dir="auto">
      {heading && <b class="speaker">{heading}</b>}
      {text}
    </p>
  );
}
