// Collie's settings: `.env` overrides the environment, which overrides two TOML files.
import fs from "node:fs";
import path from "node:path";
import * as toml from "smol-toml";
import { isPresent } from "@/lib/base/collections";
import { type FileSlice, readBytes, sourceFromFileError } from "@/lib/base/files";
import { asJsonObject } from "@/lib/base/json";
import type { Source } from "@/lib/base/source";
import { expandTilde } from "@/lib/hermit/homes";
import { type Phrase, type Quotation, quotedText, say } from "@/lib/i18n/phrase";
import type { FileDamage } from "./damage";

export const MAX_CONFIG_FILE_BYTES = 1024 * 1024;

/** A file's text, or why it cannot be read. */
export type ConfigFile = { exists: boolean; text: string; unreadable: Phrase | Quotation | null };

/** Reads a settings file as Collie does: following links, and leaving any byte-order mark in the text. */
export function readConfigFile(file: string): ConfigFile {
  let read: Source<FileSlice>;
  try {
    read = readBytes(fs.realpathSync(file), MAX_CONFIG_FILE_BYTES);
  } catch (error) {
    read = sourceFromFileError(error);
  }
  const blank = { exists: read.state !== "absent", text: "", unreadable: null };
  if (read.state !== "ok")
    return read.state === "unreadable" ? { ...blank, unreadable: quotedText(read.cause) } : blank;
  if (read.value.size > MAX_CONFIG_FILE_BYTES) return { ...blank, unreadable: say("collie.file.tooLarge") };
  if (read.value.bytes.includes(0)) return { ...blank, unreadable: say("collie.file.utf16") };
  return { ...blank, text: read.value.bytes.toString() };
}

const CHARACTER_BY_ESCAPE_LETTER: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

function unquote(written: string): string {
  const [, single, double] = /^(?:'([^']*)'|"((?:[^"\\]|\\.)*)")\s*(?:#.*)?$/s.exec(written.trim()) ?? [];
  if (double !== undefined)
    return double.replace(/\\(.)/gs, (_, letter: string) => CHARACTER_BY_ESCAPE_LETTER[letter] ?? letter);
  return single ?? (written.split(/\s#/)[0] ?? "").trim();
}

/**
 * Parses a `.env` file as Collie does. Node's `parseEnv` is not used because it treats `#` in an unquoted value
 * differently, and a bearer token may contain `#`.
 */
export function parseEnv(text: string): Map<string, string> {
  const values = new Map<string, string>();
  for (const line of text.split(/\r?\n/)) {
    const [, name, written] = /^(?:export\s+)?([A-Za-z_]\w*)=(.*)$/s.exec(line.trim()) ?? [];
    if (name && written !== undefined) values.set(name, unquote(written));
  }
  return values;
}

/**
 * Finds the lines of a `.env` file that look like a durable agent's setting but that Collie ignores as malformed. An
 * example is `COLLIE_MUX = durable`, which has spaces around the `=`.
 */
const findSkippedSettingLines = (file: string, text: string): FileDamage[] =>
  text.split("\n").flatMap((written, index) => {
    const name = /^(?:export\s+)?(COLLIE_(?:MUX|PROGRAMS|STATE_DIR|DURABLE_(?:SOCKET|URL|TOKEN)))\b/.exec(
      written.trim(),
    )?.[1];
    return name && parseEnv(written).size === 0 ? [{ file, kind: "skipped", line: index + 1, name }] : [];
  });

/**
 * The `config.toml` settings that affect durable agents. Each entry gives the equivalent environment variable, the TOML
 * table, and the key in that table.
 */
const ENV_NAME_TO_TOML_KEY_MAPPINGS = [
  ["COLLIE_MUX", "mux", "mux"],
  ["COLLIE_DURABLE_SOCKET", "mux", "durable_socket"],
  ["COLLIE_DURABLE_URL", "mux", "durable_url"],
  ["COLLIE_DURABLE_TOKEN", "mux", "durable_token"],
  ["COLLIE_STATE_DIR", "bridge", "state_dir"],
] as const;

function parseToml(text: string): Map<string, string> {
  const tables = toml.parse(text, { integersAsBigInt: "asNeeded" });
  const values = new Map<string, string>();
  for (const [name, table, key] of ENV_NAME_TO_TOML_KEY_MAPPINGS) {
    const value = asJsonObject(tables[table])[key];
    if (typeof value === "string") values.set(name, value);
  }
  return values;
}

/** One agent's settings. They include its bearer token, so this type must not be passed outside `lib/collie`. */
export type AgentConnectionSettings = { name: string } & Record<"socket" | "url" | "token", string | null>;

export interface Settings {
  /** Returns the trimmed value of the setting `name`, or null if the setting is unset or blank. */
  value(name: string): string | null;
  /** Returns the path of the file that sets `name`, or null if no file does. */
  file(name: string): string | null;
  /** Every bearer token in any settings file or the environment, even if overridden, commented out or malformed. */
  tokens: string[];
  damage: FileDamage[];
}

export function readSettings(configFolder: string): Settings {
  const damage: FileDamage[] = [];
  const readLayer = (file: string, parse: typeof parseEnv) => {
    const { text, unreadable } = readConfigFile(file);
    if (unreadable) damage.push({ file, kind: "unreadable", cause: unreadable });
    try {
      return { file, text, values: parse(text) };
    } catch (error) {
      if (!(error instanceof toml.TomlError)) throw error;
      // Record only the error's position. The parser's message quotes the nearby lines, which may hold a token.
      damage.push({ file, kind: "not-toml", line: error.line, column: error.column });
      return { file, text, values: new Map<string, string>() };
    }
  };
  const env = readLayer(path.join(configFolder, ".env"), parseEnv);
  const strongestFirst = [
    env,
    { file: null, text: "", values: new Map(Object.entries(process.env)) },
    readLayer(path.join(configFolder, "config.toml"), parseToml),
    readLayer(expandTilde(process.env.COLLIE_CONFIG || "~/.collie/config.toml"), parseToml),
  ];
  const layerWith = (name: string) => strongestFirst.find(({ values }) => values.has(name));
  return {
    value: (name) => layerWith(name)?.values.get(name)?.trim() || null,
    file: (name) => layerWith(name)?.file ?? null,
    tokens: strongestFirst
      .flatMap(({ text, values }) => [
        values.get("COLLIE_DURABLE_TOKEN"),
        ...[...text.matchAll(/durable_token[ \t"']*[=:][ \t"']*([^\s"']+)/gi)].map(([, token]) => token),
      ])
      .filter(isPresent),
    damage: [...damage, ...findSkippedSettingLines(env.file, env.text)],
  };
}
