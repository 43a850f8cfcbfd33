/** Names an answer or a message, so that sending it again after a lost connection does not make a second one. */
export function newId(): string {
  return crypto.randomUUID().replaceAll("-", "");
}
