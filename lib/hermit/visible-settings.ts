// Selects the settings of a home that are safe to show and store. A value is hidden unless it is known not to be
// secret.
import { asJsonObject, isJsonObject } from "@/lib/base/json";

/** The files that `hermit serve` reads only when it starts or reloads. */
export const STARTUP_FILES = [".env", "config.toml", "mcp.json", "context.md"] as const;
export type StartupFile = (typeof STARTUP_FILES)[number];

/** The placeholder for a value that is set, but may be a secret. */
const HIDDEN_VALUE = "";

export interface StartupFileState {
  /** The file's modification time. Null if the file does not exist. */
  editedAt: number | null;
  /** The file's settings, by name. Null if the file cannot be read or parsed. */
  values: Record<string, string> | null;
}

const MAX_SETTINGS_PER_FILE = 200;
const SETTING_NAME_PATTERN = /^[\w.-]{1,100}$/;
const NON_SECRET_SETTING_NAME =
  /(?:^|[_.])(?:provider|profile|model|max_tokens|max_turns|thinking_budget|tool_output_limit|sandbox_mode|log_level|locale|enabled|timeout_seconds|worker_count|webhook_port|disabled_builtin_plugins)$/i;
const URL_SETTING_NAME_PATTERN = /(?:base_url|_proxy)$/i;
const SECRET_LIKE_TEXT = /^(?:sk-|xox|xapp-)|[a-z\d]{20}|[\da-f]{8}-[\da-f]{4}-/i;
const NON_SECRET_URL_PATH_SEGMENT = /^(?:|api|v\d\w{0,6}|anthropic|claude|openai|codex|messages|compatible-mode)$/;

/** Returns the text unchanged, or `HIDDEN_VALUE` if it looks like a secret key pasted in the wrong place. */
export const blankIfSecret = (text: string): string =>
  /^[\w.:/[\], -]{1,120}$/.test(text) && !SECRET_LIKE_TEXT.test(text) ? text : HIDDEN_VALUE;

/**
 * Returns a URL without its user, password and query, and without any part of its host or path that may be a secret.
 */
function withoutCredentials(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : null;
  // If the password contains a slash, `URL` mistakes the user name for the host and the "@" ends up later in the
  // address. Hide such an address entirely.
  if (!url?.host || `${url.pathname}${url.search}${url.hash}`.includes("@")) return HIDDEN_VALUE;
  const host = url.host.split(".").map((label) => blankIfSecret(label) || "…");
  const segments = url.pathname
    .split("/")
    .map((segment) => (NON_SECRET_URL_PATH_SEGMENT.test(segment) ? segment : "…"));
  return `${url.protocol}//${host.join(".")}${segments.join("/").replace(/\/$/, "")}`;
}

function redactSettingValue(name: string, value: unknown): string {
  const text = Array.isArray(value) ? value.join(", ") || "[]" : String(value);
  if (URL_SETTING_NAME_PATTERN.test(name)) return withoutCredentials(text);
  // Hide every plugin setting, since a plugin may store a secret even under a name like `profile` or `model`.
  return NON_SECRET_SETTING_NAME.test(name) && !name.startsWith("plugins.") ? blankIfSecret(text) : HIDDEN_VALUE;
}

const flattenSettings = (name: string, value: unknown): [string, unknown][] =>
  isJsonObject(value)
    ? Object.entries(value).flatMap(([inner, item]) => flattenSettings(name ? `${name}.${inner}` : inner, item))
    : [[name, value]];

export function redactSettingValues(file: StartupFile, parsed: unknown): StartupFileState["values"] {
  if (!isJsonObject(parsed)) return null;
  if (file === "mcp.json") {
    const servers = Object.keys(asJsonObject(parsed.mcpServers)).filter(blankIfSecret);
    return Object.fromEntries(servers.slice(0, MAX_SETTINGS_PER_FILE).map((name) => [name, HIDDEN_VALUE]));
  }
  // One line of a multi-line secret key can end in "=" and be parsed as a setting's name, so names are checked too.
  const isName = (name: string): boolean =>
    SETTING_NAME_PATTERN.test(name) &&
    !SECRET_LIKE_TEXT.test(name) &&
    (file !== ".env" || /^[a-z]\w*_\w+$/i.test(name));
  const settings = flattenSettings("", parsed).filter(([name]) => isName(name));
  return Object.fromEntries(
    settings.slice(0, MAX_SETTINGS_PER_FILE).map(([name, value]) => [name, redactSettingValue(name, value)]),
  );
}
