// Reads the log of Collie's server process (the bridge), from its log file or from the user's systemd journal.
import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import { isPresent } from "@/lib/base/collections";
import { SECOND } from "@/lib/base/durations";
import { decodeUtf8, readBytes } from "@/lib/base/files";
import { maskHostSecrets } from "@/lib/hermit/logs/host-secrets";
import { pidExists } from "@/lib/hermit/processes/table";
import { quotedText } from "@/lib/i18n/phrase";
import type { FileDamage } from "./damage";
import type { CollieFolders } from "./folders";
import { readConfigFile } from "./settings";
import { parseSingleLineText, parseWireTime } from "./wire";

const MAX_LOG_TAIL_BYTES = 8 * 1024 * 1024;
const MAX_JOURNAL_LINES = 10_000;
const MAX_LINES_PER_KIND = 20;

const SERVER_LOG_LINE_PATTERNS = {
  fatal: /^\[bridge\] FATAL: (.*)/,
  boot: /^\[bridge\] mux: (.*)/,
  entry: /^\[bridge\] (?:program|durable agent) "([^"]+)": /,
  off: /^\[bridge\] (?:programs|durable agents) are off/,
  stop: /^\[bridge\] shutting down/,
  poll: /^\[state\] poll failed, marking disconnected: (.*)/,
  hidden: /^\[sessions\] a terminal session is named "([^"]+)"/,
  version: /^\[durable\] The (?:program|durable agent) speaks wire (v\d+(?:\S*\d)?)/i,
  lead: /^\[durable\] the lead is ([^;]+);/,
  dropped: /^\[durable\] pane (\S+): dropped /,
  other: /^\[durable\] /,
};

export type ServerLogLineKind = keyof typeof SERVER_LOG_LINE_PATTERNS;

export interface LogLine {
  /** The line's zero-based index in the part of the log that was read. */
  index: number;
  mark: ServerLogLineKind;
  /** The detail that the line's pattern captured, such as an agent's name, a version or the reason for a failure. */
  subject: string;
  text: string;
  /** When the line was logged. Null for a line from the log file, since only the systemd journal has timestamps. */
  at: number | null;
}

export interface CollieServerLog {
  source: { kind: "file"; file: string } | { kind: "journal"; unit: string } | null;
  damage: FileDamage[];
  /** The recognised log lines that Collie's server has written since it last started. */
  lines: LogLine[];
  /**
   * The PID in the PID file of Collie's server, if that process no longer exists. Otherwise null. The server has a PID
   * file only when it runs without systemd.
   */
  deadPid: number | null;
}

const parseJournalTimestamp = (written: string): number | null => parseWireTime(/^\d{4}-\S+/.exec(written)?.[0]);

function parseLogLine(written: string, index: number): LogLine | null {
  const start = written.search(/\[(?:bridge|state|sessions|durable)\] /);
  if (start < 0) return null;
  // Drop the JSON parser's error message, because it quotes sources.json and so may contain a bearer token.
  const message = maskHostSecrets(written.slice(start, start + 4096)).replace(/(not JSON) \(.*/s, "$1 (…)");
  const text = parseSingleLineText(message, 600) ?? "";
  for (const [mark, pattern] of Object.entries(SERVER_LOG_LINE_PATTERNS) as [ServerLogLineKind, RegExp][]) {
    const match = pattern.exec(text);
    if (match) return { index, mark, subject: match[1] ?? "", text, at: parseJournalTimestamp(written) };
  }
  return null;
}

/**
 * Parses the recognised log lines since the last start, or failed start, of Collie's server. Returns only the newest
 * few lines of each kind.
 */
export function parseLinesSinceLastStart(text: string): LogLine[] {
  const lines = text.split("\n").map(parseLogLine).filter(isPresent);
  const boot = lines.findLastIndex(({ mark }) => mark === "boot");
  const fatal = lines.findLastIndex(({ mark }) => mark === "fatal");
  const seen = new Map<ServerLogLineKind, number>();
  return lines
    .slice(Math.max(0, boot, fatal))
    .reverse()
    .filter(({ mark }) => {
      seen.set(mark, (seen.get(mark) ?? 0) + 1);
      return mark === "entry" || (seen.get(mark) ?? 0) <= MAX_LINES_PER_KIND;
    })
    .reverse();
}

/** Returns the unit's newest lines from the systemd journal, or an empty string if `journalctl` fails or is missing. */
async function readJournal(unit: string): Promise<string> {
  const args = ["--user", "-u", unit, "-n", String(MAX_JOURNAL_LINES), "--no-pager", "--quiet", "-o", "short-iso"];
  const run = promisify(execFile)("journalctl", args, { timeout: 3 * SECOND, maxBuffer: 8 * MAX_LOG_TAIL_BYTES });
  return run.then(
    ({ stdout }) => stdout,
    () => "",
  );
}

/** Reads the log file or the systemd journal. If both exist, the one written last is used. */
export async function readCollieServerLog({ config, unit }: CollieFolders): Promise<CollieServerLog> {
  const file = path.join(config, `${unit}.log`);
  const read = readBytes(file, MAX_LOG_TAIL_BYTES, "tail");
  const journal = await readJournal(unit);
  const journalAt = journal.split("\n").map(parseJournalTimestamp).findLast(isPresent);
  if (journalAt && (read.state !== "ok" || journalAt > read.value.modifiedAt)) {
    return { source: { kind: "journal", unit }, damage: [], lines: parseLinesSinceLastStart(journal), deadPid: null };
  }
  const pid = Number(readConfigFile(path.join(config, `${unit}.pid`)).text);
  return {
    source: read.state === "absent" ? null : { kind: "file", file },
    damage: read.state === "unreadable" ? [{ file, kind: "unreadable", cause: quotedText(read.cause) }] : [],
    lines: read.state === "ok" ? parseLinesSinceLastStart(decodeUtf8(read.value.bytes)) : [],
    deadPid: Number.isSafeInteger(pid) && pid > 0 && !pidExists(pid) ? pid : null,
  };
}
