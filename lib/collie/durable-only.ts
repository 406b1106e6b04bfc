// With `COLLIE_MUX=durable`, Collie is "durable-only": it shows one agent, named in its settings, and no terminals.
import path from "node:path";
import type { AgentConnectionSettings, Settings } from "./settings";

/** The name of Collie's main session. With `COLLIE_MUX=durable`, Collie has a single agent and gives it this name. */
export const DEFAULT_SESSION_NAME = "default";

const [SOCKET, BASE, TOKEN] = ["COLLIE_DURABLE_SOCKET", "COLLIE_DURABLE_URL", "COLLIE_DURABLE_TOKEN"];

export const isDurableOnly = (settings: Settings): boolean => settings.value("COLLIE_MUX") === "durable";

export const agentEntryFromSettings = (settings: Settings): AgentConnectionSettings => ({
  name: DEFAULT_SESSION_NAME,
  socket: settings.value(SOCKET),
  url: settings.value(BASE),
  token: settings.value(TOKEN),
});

/**
 * Returns the file that the user should edit to change the agent's `COLLIE_DURABLE_*` settings. If they are all set in
 * one file, it is that file. Otherwise it is `.env`, which overrides the other files.
 */
export function agentSettingsFile(settings: Settings, configFolder: string): string {
  const given = [SOCKET, BASE, TOKEN].filter(settings.value);
  const [only, ...others] = new Set((given.length > 0 ? given : ["COLLIE_MUX"]).map(settings.file));
  return only && others.length === 0 ? only : path.join(configFolder, ".env");
}

export interface IgnoredAgentSetting {
  name: string;
  file: string;
}

/**
 * Finds a `COLLIE_DURABLE_SOCKET` or `COLLIE_DURABLE_URL` that is set in a file but has no effect, because `COLLIE_MUX`
 * is not `durable`.
 */
export function findIgnoredAgentSetting(settings: Settings): IgnoredAgentSetting | null {
  const name = isDurableOnly(settings) ? undefined : [SOCKET, BASE].find(settings.value);
  const file = name && settings.file(name);
  return name && file ? { name, file } : null;
}
