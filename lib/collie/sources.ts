// Parses and validates `sources.json`, the file that lists Collie's agents. It makes the same checks, in the same
// order, as Collie does when it starts.
import path from "node:path";
import { statOrNull } from "@/lib/base/files";
import { isJsonObject } from "@/lib/base/json";
import { errorMessage } from "@/lib/base/text";
import { type Phrase, quotedText, say } from "@/lib/i18n/phrase";
import { DEFAULT_SESSION_NAME, isDurableOnly } from "./durable-only";
import type { AgentConnectionSettings, ConfigFile, Settings } from "./settings";
import { formatFileMode } from "./socket-path";

const AGENT_NAME_PATTERN = /^[a-z0-9][a-z0-9-]{0,31}$/;
const AGENT_CONNECTION_FIELDS = ["socket", "url", "token"] as const;
const ALLOWED_AGENT_ENTRY_FIELDS = ["name", "kind", ...AGENT_CONNECTION_FIELDS];

/** Whether `start` is valid JSON, or could become valid JSON if more text were appended. */
function isValidJsonPrefix(start: string): boolean {
  try {
    JSON.parse(start);
    return true;
  } catch (error) {
    const position = / in JSON at position (\d+)/.exec(errorMessage(error))?.[1];
    return position ? Number(position) >= start.length : errorMessage(error).startsWith("Unexpected end");
  }
}

/** Finds a JSON syntax error by bisection. The parser's own message often lacks a position, and may quote a token. */
function locateSyntaxError(text: string): { line: number; column: number } {
  let [good, bad] = [0, text.length + 1];
  while (bad - good > 1) {
    const middle = (good + bad) >> 1;
    if (isValidJsonPrefix(text.slice(0, middle))) good = middle;
    else bad = middle;
  }
  const lines = text.slice(0, good).split("\n");
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

function parseAgentEntry(written: unknown, index: number, earlier: Set<string>): AgentConnectionSettings | Phrase {
  if (!isJsonObject(written)) return say("collie.rule.object", { index });
  const unknown = Object.keys(written).find((key) => !ALLOWED_AGENT_ENTRY_FIELDS.includes(key));
  if (unknown !== undefined) {
    return say("collie.rule.field", { index, field: quotedText(JSON.stringify(unknown), 80) });
  }
  const { name } = written;
  if (typeof name !== "string" || !AGENT_NAME_PATTERN.test(name)) {
    return say("collie.rule.name", { index });
  }
  if (written.kind !== "durable") return say("collie.rule.kind", { name });
  const entry: AgentConnectionSettings = { name, socket: null, url: null, token: null };
  for (const field of AGENT_CONNECTION_FIELDS.filter((candidate) => candidate in written)) {
    const value = written[field];
    if (typeof value !== "string" || value.trim() === "") return say("collie.rule.blank", { name, field });
    entry[field] = value.trim();
  }
  if (entry.socket && entry.url) return say("collie.rule.both", { name });
  if (!entry.socket && !entry.url) return say("collie.rule.neither", { name });
  if (entry.socket && entry.token) return say("collie.rule.socketToken", { name });
  if (entry.url && !entry.token) return say("collie.rule.noToken", { name });
  return earlier.has(name) ? say("collie.rule.twice", { name }) : entry;
}

/** Parses `sources.json`. Returns its agent entries, or a phrase that describes the first error. */
export function parseSources(text: string): AgentConnectionSettings[] | Phrase {
  if (text.startsWith("\ufeff")) return say("collie.rule.bom");
  if (text.trim() === "") return say("collie.rule.empty");
  let written: unknown;
  try {
    written = JSON.parse(text);
  } catch {
    return say("collie.rule.json", locateSyntaxError(text));
  }
  if (!Array.isArray(written)) return say("collie.rule.array");
  const entries: AgentConnectionSettings[] = [];
  const names = new Set<string>();
  for (const [index, item] of written.entries()) {
    const entry = parseAgentEntry(item, index, names);
    if ("key" in entry) return entry;
    entries.push(entry);
    names.add(entry.name);
  }
  return entries;
}

/**
 * Describes the error if an agent has the same name as Collie's main session. Such a name stops Collie's server from
 * starting, although `collie doctor` accepts it.
 */
function describeSessionNameClash(entries: AgentConnectionSettings[], settings: Settings): Phrase | null {
  const herdrSession = /\/sessions\/([^/]+)\/[^/]+$/.exec(settings.value("HERDR_SOCKET_PATH") ?? "")?.[1];
  const durableOnly = isDurableOnly(settings);
  const name = durableOnly ? DEFAULT_SESSION_NAME : (herdrSession ?? DEFAULT_SESSION_NAME);
  return entries.some((entry) => entry.name === name) ? say("collie.rule.clash", { name, durableOnly }) : null;
}

export interface SourcesFile {
  file: string;
  /** True if the file exists, but Collie ignores it because `COLLIE_PROGRAMS=off` is set. */
  off: boolean;
  count: number;
  /** The file's permission bits in octal, if it lists agents and other users may read it. Otherwise null. */
  openMode: string | null;
  /** What makes the file invalid. */
  broken: Phrase | null;
  clash: Phrase | null;
}

export const sourcesPath = (configFolder: string): string => path.join(configFolder, "sources.json");

export function validateSourcesFile(
  file: string,
  { exists, text, unreadable }: ConfigFile,
  settings: Settings,
): { sources: SourcesFile; entries: AgentConnectionSettings[] } {
  const off = exists && settings.value("COLLIE_PROGRAMS")?.toLowerCase() === "off";
  let parsed: AgentConnectionSettings[] | Phrase = [];
  if (exists && !off) parsed = unreadable ? say("collie.rule.unreadable", { cause: unreadable }) : parseSources(text);
  const entries = Array.isArray(parsed) ? parsed : [];
  const mode = process.platform === "win32" ? 0 : (statOrNull(file)?.mode ?? 0);
  const sources = {
    file,
    off,
    count: entries.length,
    openMode: entries.length > 0 && mode & 0o077 ? formatFileMode(mode) : null,
    broken: Array.isArray(parsed) ? null : parsed,
    clash: describeSessionNameClash(entries, settings),
  };
  return { sources, entries };
}
