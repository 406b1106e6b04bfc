import type { StartupFile, StartupFileState } from "@/lib/hermit/visible-settings";

/** The settings that the service started or reloaded with. A missing entry is unknown. The store saves this as JSON. */
export interface Settings {
  /** An empty string means that the setting is known to be unset. */
  values: Partial<Record<"profile" | "provider" | "model" | "credentials" | "schema", string>>;
  lists: Partial<Record<"plugins" | "mcp", string[]>>;
  files: Partial<Record<StartupFile, StartupFileState>>;
}

export interface ServiceStart extends Settings {
  at: number;
  isReload: boolean;
}

/**
 * Settings that the monitor recorded for a series of service starts. `at` and `lastAt` are the times of the first and
 * last start in the series.
 */
export interface RecordedSettings {
  at: number;
  lastAt: number;
  settings: Settings;
}

/** Merges two sets of settings. Where both have a value, the second wins. */
export const combineSettings = (first: Settings, second: Partial<Settings>): Settings => ({
  values: { ...first.values, ...second.values },
  lists: { ...first.lists, ...second.lists },
  files: { ...first.files, ...second.files },
});
