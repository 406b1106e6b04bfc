// A home's settings files. They hold its credentials, so redaction alone reads them, to learn what it must mask.
import path from "node:path";
import { parseEnv } from "node:util";
import * as toml from "smol-toml";
import { encodingOf, readBytes, realPath } from "@/lib/base/files";
import { parseJson, string } from "@/lib/base/json";
import type { Home } from "./homes";

const FILE_LIMIT = 1_000_000;

export interface SettingsFile {
  /** With its comments. */
  text: string;
  /** Each value with the name that it stands under. There are none if the file does not parse. */
  settings: { name: string; value: string }[];
}

/** Hermit reads `a#b` as one value, where Node would start a comment. So such a `#` is parsed as another character. */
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

const PARSERS = { ".env": parseDotenv, "config.toml": parseToml, "mcp.json": parseJson, "webhooks.json": parseJson };

function flatten(name: string, value: unknown): SettingsFile["settings"] {
  if (typeof value === "string" || typeof value === "number") return [{ name, value: String(value) }];
  // In a list of arguments, an option names the value after it.
  if (Array.isArray(value))
    return value.flatMap((item, at) => flatten(string(value[at - 1])?.match(/^--[\w-]+$/)?.[0] ?? name, item));
  return Object.entries(value ?? {}).flatMap(([inner, item]) => flatten(inner, item));
}

/** The files that can be read. Unlike evidence, each may be a symbolic link. */
export const readSettingsFiles = (home: Home): SettingsFile[] =>
  Object.entries(PARSERS).flatMap(([file, parse]) => {
    const read = readBytes(realPath(path.join(home.path, file)), FILE_LIMIT);
    if (read.state !== "ok") return [];
    const text = new TextDecoder(encodingOf(read.value.bytes)).decode(read.value.bytes);
    return { text, settings: flatten("", parse(text)) };
  });
