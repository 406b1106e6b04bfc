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
import { parseLabel, parseWireTime } from "./wire";

const TAIL_BYTES = 8 * 1024 * 1024;
const JOURNAL_LINES = 10_000;
const MAX_REPEATED_LINES = 20;

const BRIDGE_LINE_PATTERNS = {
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

export type BridgeLineKind = keyof typeof BRIDGE_LINE_PATTERNS;

export interface LogLine {
  /** The line's zero-based index in the part of the log that was read. */
  index: number;
  mark: BridgeLineKind;
  /** The detail that the line's pattern captured, such as an agent's name, a version or the reason for a failure. */
  subject: string;
  text: string;
  /** When the line was logged. Null for a line from the log file, since only the systemd journal has timestamps. */
  at: number | null;
}

export interface BridgeLog {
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

const journalTime = (written: string): number | null => parseWireTime(/^\d{4}-\S+/.exec(written)?.[0]);

function parseLogLine(written: string, index: number): LogLine | null {
  const start = written.search(/\[(?:bridge|state|sessions|durable)\] /);
  if (start < 0) return null;
  // Drop the JSON parser's error message, because it quotes sources.json and so may contain a bearer token.
  const message = maskHostSecrets(written.slice(start, start + 4096)).replace(/(not JSON) \(.*/s, "$1 (…)");
  const text = parseLabel(message, 600) ?? "";
  for (const [mark, pattern] of Object.entries(BRIDGE_LINE_PATTERNS) as [BridgeLineKind, RegExp][]) {
    const match = pattern.exec(text);
    if (match) return { index, mark, subject: match[1] ?? "", text, at: journalTime(written) };
  }
  return null;
}

/**
 * Parses the recognised log lines since the last start, or failed start, of Collie's server. Returns only the newest
 * few lines of each kind.
 */
export function parseLatestRun(text: string): LogLine[] {
  const lines = text.split("\n").map(parseLogLine).filter(isPresent);
  const boot = lines.findLastIndex(({ mark }) => mark === "boot");
  const fatal = lines.findLastIndex(({ mark }) => mark === "fatal");
  const seen = new Map<BridgeLineKind, number>();
  return lines
    .slice(Math.max(0, boot, fatal))
    .reverse()
    .filter(({ mark }) => {
      seen.set(mark, (seen.get(mark) ?? 0) + 1);
      return mark === "entry" || (seen.get(mark) ?? 0) <= MAX_REPEATED_LINES;
    })
    .reverse();
}

/** Returns the unit's newest lines from the systemd journal, or an empty string if `journalctl` fails or is missing. */
async function readJournal(unit: string): Promise<string> {
  const args = ["--user", "-u", unit, "-n", String(JOURNAL_LINES), "--no-pager", "--quiet", "-o", "short-iso"];
  const run = promisify(execFile)("journalctl", args, { timeout: 3 * SECOND, maxBuffer: 8 * TAIL_BYTES });
  return run.then(
    ({ stdout }) => stdout,
    () => "",
  );
}

/** Reads the log file or the systemd journal. If both exist, the one written last is used. */
export async function readBridgeLog({ config, unit }: CollieFolders): Promise<BridgeLog> {
  const file = path.join(config, `${unit}.log`);
  const read = readBytes(file, TAIL_BYTES, "tail");
  const journal = await readJournal(unit);
  const journalAt = journal.split("\n").map(journalTime).findLast(isPresent);
  if (journalAt && (read.state !== "ok" || journalAt > read.value.modifiedAt)) {
    return { source: { kind: "journal", unit }, damage: [], lines: parseLatestRun(journal), deadPid: null };
  }
  const pid = Number(readConfigFile(path.join(config, `${unit}.pid`)).text);
  return {
    source: read.state === "absent" ? null : { kind: "file", file },
    damage: read.state === "unreadable" ? [{ file, kind: "unreadable", cause: quotedText(read.cause) }] : [],
    lines: read.state === "ok" ? parseLatestRun(decodeUtf8(read.value.bytes)) : [],
    deadPid: Number.isSafeInteger(pid) && pid > 0 && !pidExists(pid) ? pid : null,
  };
}
