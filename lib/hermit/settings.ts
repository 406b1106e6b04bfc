// Reads a home's settings files. The credentials in them are passed only to the redaction code, so it can mask them.
import path from "node:path";
import { parseEnv } from "node:util";
import * as toml from "smol-toml";
import { decodeUtf8, readBytes, resolveSymlinksIfPossible, statOrNull } from "@/lib/base/files";
import { asString, parseJson } from "@/lib/base/json";
import type { Home } from "./homes";
import { redactSettingValues, STARTUP_FILES, type StartupFile, type StartupFileState } from "./visible-settings";

const MAX_SETTINGS_FILE_BYTES = 1_000_000;

export interface SettingsFile {
  /** The file's full text, including comments. */
  text: string;
  /** Each setting's name and value. Empty if the file does not parse. */
  settings: { name: string; value: string }[];
}

/**
 * Parses a `.env` file. Hermit reads `a#b` as one value but Node would start a comment, so such a `#` is swapped for a
 * placeholder during parsing.
 */
const parseDotenv = (text: string): unknown =>
  Object.fromEntries(
    Object.entries(parseEnv(text.replace(/(?<=\S)#/g, "\x01"))).map(([name, value]) => [
      name,
      value?.replaceAll("\x01", "#"),
    ]),
  );

function parseToml(text: string): unknown {
  try {
    return toml.parse(text);
  } catch {
    return undefined;
  }
}

const PARSER_BY_SETTINGS_FILE = {
  ".env": parseDotenv,
  "config.toml": parseToml,
  "mcp.json": parseJson,
  "webhooks.json": parseJson,
};

function flattenSettings(name: string, value: unknown): SettingsFile["settings"] {
  if (typeof value === "string" || typeof value === "number") return [{ name, value: String(value) }];
  // In a command's arguments, such as `["--token", "abc"]`, use the option as the name of the value that follows.
  if (Array.isArray(value))
    return value.flatMap((item, at) =>
      flattenSettings(asString(value[at - 1])?.match(/^--[\w-]+$/)?.[0] ?? name, item),
    );
  return Object.entries(value ?? {}).flatMap(([inner, item]) => flattenSettings(inner, item));
}

type SettingsFileName = keyof typeof PARSER_BY_SETTINGS_FILE;

/**
 * Reads and parses a settings file, or returns null if it is unreadable. Unlike evidence files, it may be a symlink.
 */
function parseSettingsFile(home: Home, file: SettingsFileName): { text: string; parsed: unknown } | null {
  const read = readBytes(resolveSymlinksIfPossible(path.join(home.path, file)), MAX_SETTINGS_FILE_BYTES);
  if (read.state !== "ok") return null;
  const text = decodeUtf8(read.value.bytes);
  return { text, parsed: PARSER_BY_SETTINGS_FILE[file](text) };
}

/** Reads a home's settings files, such as `.env` and `config.toml`, skipping any that is missing or unreadable. */
export const readSettingsFiles = (home: Home): SettingsFile[] =>
  (Object.keys(PARSER_BY_SETTINGS_FILE) as SettingsFileName[]).flatMap((file) => {
    const read = parseSettingsFile(home, file);
    return read ? { text: read.text, settings: flattenSettings("", read.parsed) } : [];
  });

/** Returns the modification time and the non-secret settings of each file that `hermit serve` reads at startup. */
export function readStartupFiles(home: Home): Record<StartupFile, StartupFileState> {
  function read(file: StartupFile): StartupFileState {
    const stats = statOrNull(path.join(home.path, file));
    const hasSettings = stats?.size && file !== "context.md";
    const values = hasSettings ? redactSettingValues(file, parseSettingsFile(home, file)?.parsed) : {};
    return { editedAt: stats && Math.floor(stats.mtimeMs), values };
  }
  return Object.fromEntries(STARTUP_FILES.map((file) => [file, read(file)])) as Record<StartupFile, StartupFileState>;
}
