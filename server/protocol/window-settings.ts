export const WINDOW_MODES = ["auto", "now", "quiet"] as const;

/** The person's settings for when a window opens. */
export interface WindowSettings {
  mode: (typeof WINDOW_MODES)[number];
  /** In milliseconds. */
  permissionDelay: number;
}

/** What an asker tells the hub of the desktop that it sees. The hub may have been started from somewhere else. */
export interface DesktopDescription extends WindowSettings {
  browser?: string;
  env: Record<string, string>;
}

/** A desktop notification. */
export interface Notice {
  title: string;
  body: string;
}
