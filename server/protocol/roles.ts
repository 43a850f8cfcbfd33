/**
 * What stands behind an agent: an MCP process, a session of a host, a script, or a hook that asks a host's own prompt.
 */
export const ROLE_NAMES = ["mcp", "session", "script", "hook"] as const;

export type Role = (typeof ROLE_NAMES)[number];

interface Abilities {
  /** It calls again after a call has ended. So it can take messages and late answers, explain, and resume a request. */
  comesBack: boolean;
  /** The window stays open while it is connected, since its next question follows at once. */
  keepsWindowOpen: boolean;
  /** The person has just run it, so its window opens at once. */
  isStartedByPerson: boolean;
}

const ROLES: Record<Role, Abilities> = {
  mcp: { comesBack: true, keepsWindowOpen: false, isStartedByPerson: false },
  session: { comesBack: true, keepsWindowOpen: false, isStartedByPerson: false },
  script: { comesBack: false, keepsWindowOpen: true, isStartedByPerson: true },
  hook: { comesBack: false, keepsWindowOpen: false, isStartedByPerson: false },
};

export const roleOf = ({ role }: { role: Role }): Abilities => ROLES[role];
