import type { FileState, StartupFile } from "@/lib/hermit/visible-settings";

/** What a start or a reload of serve ran with. Whatever is missing is not known. The store keeps this as JSON. */
export interface Settings {
  /** Empty for one that is known not to be set. */
  values: Partial<Record<"profile" | "provider" | "model" | "credentials" | "schema", string>>;
  lists: Partial<Record<"plugins" | "mcp", string[]>>;
  files: Partial<Record<StartupFile, FileState>>;
}

export interface Start extends Settings {
  at: number;
  isReload: boolean;
}

/** The settings that the monitor saw at each start from `at` to `lastAt`. */
export interface RecordedSettings {
  at: number;
  lastAt: number;
  settings: Settings;
}

/** Where both know a setting, the second is believed. */
export const combineSettings = (first: Settings, second: Partial<Settings>): Settings => ({
  values: { ...first.values, ...second.values },
  lists: { ...first.lists, ...second.lists },
  files: { ...first.files, ...second.files },
});
