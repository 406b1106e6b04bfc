// With `COLLIE_MUX=durable`, Collie is "durable-only": it shows one agent, named in its settings, and no terminals.
import path from "node:path";
import type { Entry, Settings } from "./settings";

/** The name of the primary session, and so of this agent. */
export const DEFAULT_SESSION = "default";

const [SOCKET, BASE, TOKEN] = ["COLLIE_DURABLE_SOCKET", "COLLIE_DURABLE_URL", "COLLIE_DURABLE_TOKEN"];

export const isDurableOnly = (settings: Settings): boolean => settings.value("COLLIE_MUX") === "durable";

export const settingsEntry = (settings: Settings): Entry => ({
  name: DEFAULT_SESSION,
  socket: settings.value(SOCKET),
  url: settings.value(BASE),
  token: settings.value(TOKEN),
});

/** Where a change to the agent takes effect: the one file that holds its settings, else `.env`, which overrides all. */
export function agentSettingsFile(settings: Settings, configFolder: string): string {
  const given = [SOCKET, BASE, TOKEN].filter(settings.value);
  const [only, ...others] = new Set((given.length > 0 ? given : ["COLLIE_MUX"]).map(settings.file));
  return only && others.length === 0 ? only : path.join(configFolder, ".env");
}

export interface UnusedSetting {
  name: string;
  file: string;
}

/** An agent's address in a file of a Collie that is not durable-only, and so never reads it. */
export function unusedSetting(settings: Settings): UnusedSetting | null {
  const name = isDurableOnly(settings) ? undefined : [SOCKET, BASE].find(settings.value);
  const file = name && settings.file(name);
  return name && file ? { name, file } : null;
}
