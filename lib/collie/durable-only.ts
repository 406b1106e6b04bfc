// With `COLLIE_MUX=durable`, Collie is "durable-only": it shows one agent, named in its settings, and no terminals.
import path from "node:path";
import type { AgentEntry, Settings } from "./settings";

/** The name of Collie's primary session. A durable-only Collie gives its one agent this name. */
export const DEFAULT_SESSION = "default";

const [SOCKET, BASE, TOKEN] = ["COLLIE_DURABLE_SOCKET", "COLLIE_DURABLE_URL", "COLLIE_DURABLE_TOKEN"];

export const isDurableOnly = (settings: Settings): boolean => settings.value("COLLIE_MUX") === "durable";

export const agentEntryFromSettings = (settings: Settings): AgentEntry => ({
  name: DEFAULT_SESSION,
  socket: settings.value(SOCKET),
  url: settings.value(BASE),
  token: settings.value(TOKEN),
});

/**
 * The file to edit to change the agent: the one that holds all its settings, or else `.env`, which overrides the rest.
 */
export function agentSettingsFile(settings: Settings, configFolder: string): string {
  const given = [SOCKET, BASE, TOKEN].filter(settings.value);
  const [only, ...others] = new Set((given.length > 0 ? given : ["COLLIE_MUX"]).map(settings.file));
  return only && others.length === 0 ? only : path.join(configFolder, ".env");
}

export interface UnusedSetting {
  name: string;
  file: string;
}

/** Finds an agent's socket path or URL that is set in a file but ignored, because Collie is not durable-only. */
export function unusedSetting(settings: Settings): UnusedSetting | null {
  const name = isDurableOnly(settings) ? undefined : [SOCKET, BASE].find(settings.value);
  const file = name && settings.file(name);
  return name && file ? { name, file } : null;
}
