/** A browser that can answer. */
export interface Device {
  /** The public half of its token. */
  id: string;
  name: string;
  /** It comes through the proxy, as against from this machine. */
  paired: boolean;
  lastUsedAt: number;
}

export interface ListedDevice extends Device {
  connected: boolean;
}

/** What the hub finds when it tries its public port and the notification receiver. */
export interface PhoneCheck {
  /** Sent in `HUB_HEADER` by the public port, so that a proxy which leads elsewhere is found out. */
  hubId: string;
  portFault?: string;
  notifyFault?: string;
  pairedDevices: number;
}

export const HUB_HEADER = "popask-hub";

/** Pictures and frames can send no header, so a paired page shows its pass in this cookie. */
export const PASS_COOKIE = "__Host-popask";

/** Where a paired page gets the cookie that restores its token. The header holds its id, and this path signed with its key. */
export const PAIRING_PATH = "/pairing";
export const PAIRING_HEADER = "popask-pairing";

/** How long to try each address of a proxy or a receiver. Node gives up after 250 ms, which a slow link never meets. */
export const CONNECT_ATTEMPT = { autoSelectFamilyAttemptTimeout: 3000 };
