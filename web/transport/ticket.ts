/** The one-time ticket in the link that opened this page. Until it is traded for a token, a reload still needs it. */
export function ticketInAddress(): string | undefined {
  return new URLSearchParams(location.search).get("ticket") ?? undefined;
}

export function dropTicketFromAddress(): void {
  history.replaceState(null, "", location.pathname);
}
