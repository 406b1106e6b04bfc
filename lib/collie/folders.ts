import { execFileSync } from "node:child_process";
import path from "node:path";
import { SECOND } from "@/lib/base/durations";
import { statOrNull } from "@/lib/base/files";
import { absolutePath } from "@/lib/hermit/homes";
import { Failure } from "@/lib/i18n/failure";
import { readSettings } from "./settings";

export interface CollieFolders {
  config: string;
  state: string;
  /** `collie` or `collie-INSTANCE`: the name of the systemd unit, the log file and the PID file. */
  unit: string;
}

const HERDR_PLUGIN_CONFIG_FOLDER = "~/.config/herdr/plugins/config/herdr.collie";
const CONFIG_FILE_NAME_PATTERN = /^(sources\.json|\.env|config\.toml)$/;

const instanceSuffix = (name: string | null | undefined): string =>
  name && /^[a-z0-9-]{1,16}$/.test(name) ? `-${name}` : "";

/** Resolves a path that the user typed to a folder. The path of a config file resolves to the folder containing it. */
function resolveFolderArgument(typed: string): string {
  const given = absolutePath(typed);
  const stats = statOrNull(given);
  if (!stats) throw new Failure("bad-input", "error.homeMissing", { path: given });
  if (stats.isDirectory()) return given;
  if (CONFIG_FILE_NAME_PATTERN.test(path.basename(given))) return path.dirname(given);
  throw new Failure("bad-input", "collie.error.notAFolder", { path: given });
}

function askHerdrForConfigFolder(): string | null {
  try {
    const options = { encoding: "utf8", timeout: 2 * SECOND, stdio: "pipe" } as const;
    return execFileSync("herdr", ["plugin", "config-dir", "herdr.collie"], options).trim() || null;
  } catch {
    return null;
  }
}

function defaultConfigFolder(): string {
  const { HERDR_PLUGIN_CONFIG_DIR, COLLIE_INSTANCE } = process.env;
  if (HERDR_PLUGIN_CONFIG_DIR) return absolutePath(HERDR_PLUGIN_CONFIG_DIR);
  const underHerdr = absolutePath(HERDR_PLUGIN_CONFIG_FOLDER + instanceSuffix(COLLIE_INSTANCE));
  if (instanceSuffix(COLLIE_INSTANCE)) return underHerdr;
  // Collie can be installed as a plugin of the `herdr` program. Asking `herdr` for the plugin's config folder may
  // create that folder, and the console must change nothing. So ask only if the folder already exists.
  const told = statOrNull(underHerdr) ? askHerdrForConfigFolder() : null;
  return told ?? (statOrNull(path.join(underHerdr, ".env")) ? underHerdr : absolutePath("~/.config/collie"));
}

/**
 * Returns the config and state folders given in `asked`, or else the ones that Collie would use. Returns null if the
 * user has no Collie.
 */
export function findCollieFolders(asked: { config?: string; state?: string }): CollieFolders | null {
  const config = asked.config === undefined ? defaultConfigFolder() : resolveFolderArgument(asked.config);
  const settings = readSettings(config);
  const stateSetting = settings.value("HERDR_PLUGIN_STATE_DIR") ?? settings.value("COLLIE_STATE_DIR");
  const state =
    asked.state === undefined
      ? absolutePath(stateSetting ?? "~/.local/state/collie")
      : resolveFolderArgument(asked.state);
  if (!statOrNull(config) && !statOrNull(state)) return null;
  const instance = settings.value("COLLIE_INSTANCE") ?? /^herdr\.collie-(.+)$/.exec(path.basename(config))?.[1];
  return { config, state, unit: `collie${instanceSuffix(instance)}` };
}
