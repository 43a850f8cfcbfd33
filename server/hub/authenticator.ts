import { join } from "node:path";
import type { WebSocket } from "ws";
import * as z from "zod";
import {
  ASKER_ID,
  askerKey,
  isPairingTicket,
  keyFor,
  sameText,
  sign,
  ticketExpiry,
  tokenKind,
} from "../home/credentials.ts";
import { makeFolder, namesIn, newId, writeOnce } from "../home/disk.ts";
import type { Endpoint } from "../home/endpoint.ts";
import { CREDENTIAL_REFUSED, clientProofText, hubProofText } from "../protocol/handshake.ts";
import { SECOND } from "../protocol/limits.ts";
import { parseFrame } from "./channel.ts";
import type { Devices } from "./devices.ts";
import { faultLine, type Log } from "./log.ts";
import { isAnotherUser, type Peer } from "./peer-user.ts";

const helloSchema = z.object({ id: z.string().max(100), nonce: z.string().max(100) });
const proofSchema = z.object({ proof: z.string(), held: z.object({ id: z.string(), proof: z.string() }).optional() });

/** A `page` comes to the hub's own port and a `phone` to the public one. Neither's credentials work for the other. */
type Role = "asker" | "page" | "phone";

const HANDSHAKE_TIME = 30 * SECOND;
const LARGEST_FRAME = 1000;

/** Checks credentials. Both sides prove that they hold the key; neither sends it. */
export class Authenticator {
  private readonly usedTickets: Set<string>;
  private readonly folder: string;

  constructor(
    home: string,
    private readonly endpoint: Endpoint,
    private readonly devices: Devices,
    private readonly log: Log,
  ) {
    this.folder = join(home, "tickets");
    this.usedTickets = new Set(namesIn(this.folder));
  }

  /** Calls `admitted` with the credential's id, and that of a token which the browser holds too, before any later frame is read. */
  receive(socket: WebSocket, role: Role, admitted: (id: string, heldId?: string) => void, peer?: Peer): void {
    const timer = setTimeout(() => socket.terminate(), HANDSHAKE_TIME).unref();
    socket.once("close", () => clearTimeout(timer));
    const next = <T>(schema: z.ZodType<T>, accept: (frame: T) => boolean | Promise<boolean>) =>
      socket.once("message", async (data: Buffer) => {
        const frame = schema.safeParse(data.length <= LARGEST_FRAME ? parseFrame(data) : undefined);
        try {
          if (!frame.success || !(await accept(frame.data))) socket.close(CREDENTIAL_REFUSED);
        } catch (error) {
          // A file that cannot be read must not end the hub. The credential may be good, so it is not refused.
          this.log(faultLine(error));
          socket.terminate();
        }
      });

    next(helloSchema, async ({ id, nonce }) => {
      const key = this.keyOf(role, id);
      if (!key) return false;
      // A window's ticket shows in the process list. Refused here, it stays good for the real browser.
      if (peer && id.startsWith("w-") && (await isAnotherUser(peer))) {
        this.log("refused a window's ticket from another user's connection");
        return false;
      }
      const challenge = newId("", 16);
      socket.send(JSON.stringify({ proof: sign(key, hubProofText(nonce)), nonce: challenge }));
      // The key is looked up again, since a token can be revoked in the middle of its handshake.
      const proves = (claim: { id: string; proof: string }) => {
        const key = this.keyOf(role, claim.id);
        return key !== undefined && sameText(claim.proof, sign(key, clientProofText(challenge)));
      };
      next(proofSchema, ({ proof, held }) => {
        if (!proves({ id, proof }) || !this.spend(id)) return false;
        clearTimeout(timer);
        admitted(id, held && tokenKind(held.id) && proves(held) ? held.id : undefined);
        return true;
      });
      return true;
    });
  }

  private keyOf(role: Role, id: string): string | undefined {
    if (role === "asker") return id === ASKER_ID ? askerKey(this.endpoint) : undefined;
    const isForPhone = isPairingTicket(id) || tokenKind(id) === "paired";
    return isForPhone === (role === "phone") && this.isGood(id) ? keyFor(this.endpoint.secret, id) : undefined;
  }

  private isGood(id: string): boolean {
    if (tokenKind(id)) return this.devices.accepts(id);
    if (isPairingTicket(id)) return this.devices.expectsPairing(id) && !this.usedTickets.has(id);
    return ticketExpiry(id) > Date.now() && !this.usedTickets.has(id);
  }

  /** A ticket works once, and the disk remembers that for the next hub. */
  private spend(id: string): boolean {
    if (ticketExpiry(id) === 0) return true;
    if (this.usedTickets.has(id)) return false;
    this.usedTickets.add(id);
    try {
      makeFolder(this.folder);
      return writeOnce(join(this.folder, id), "");
    } catch (error) {
      // The page must still open on a full disk, to say so.
      this.log(faultLine(error));
      return true;
    }
  }
}
