import type { Socket } from "./rpc-client.ts";

/** The close code for a credential that will never work. */
export const CREDENTIAL_REFUSED = 4401;

/** The texts that each side signs. They differ, so that neither side's proof can be sent back as the other's. */
export const hubProofText = (nonce: string) => `hub:${nonce}`;
export const clientProofText = (nonce: string) => `client:${nonce}`;

export interface Identity {
  /** The public half of a credential. */
  id: string;
  /** A random text, new for each socket. */
  nonce: string;
  /** HMAC-SHA-256 under the credential's key, in hex. Node and browsers each bring their own. */
  sign(text: string): string | Promise<string>;
  /** With a ticket: the token that this browser holds already, so that it is not listed as another one. */
  held?: Pick<Identity, "id" | "sign">;
}

/** `impostor` means that the other end does not know the key. */
export type HandshakeResult = "trusted" | "impostor" | "closed";

/**
 * The client's half of the handshake, on a socket that is still connecting. The key is never sent, and the hub proves
 * that it knows it first, so a stranger on the port is told nothing. Calls may follow at once.
 */
export function shakeHands(socket: Socket, { id, nonce, sign, held }: Identity): Promise<HandshakeResult> {
  const expectedProof = sign(hubProofText(nonce));

  async function answerChallenge(data: unknown): Promise<HandshakeResult> {
    const { proof, nonce: challenge } = JSON.parse(String(data));
    // The nonce is used once, so the time that this comparison takes tells a stranger nothing.
    if (proof !== (await expectedProof)) return "impostor";
    const text = clientProofText(challenge);
    socket.send(
      JSON.stringify({ proof: await sign(text), held: held && { id: held.id, proof: await held.sign(text) } }),
    );
    return "trusted";
  }

  return new Promise((resolve) => {
    socket.addEventListener("open", () => socket.send(JSON.stringify({ id, nonce })));
    socket.addEventListener("close", () => resolve("closed"));
    socket.addEventListener("message", ({ data }) => answerChallenge(data).then(resolve, () => resolve("impostor")), {
      once: true,
    });
  });
}
