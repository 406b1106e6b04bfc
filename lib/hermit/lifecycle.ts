// Reads the files in which `hermit serve` records its own state: the status file, the exit history and the PID file.

import path from "node:path";
import { SECOND } from "@/lib/base/durations";
import { decodeUtf8, readBytes, statOrNull } from "@/lib/base/files";
import { asNumber, asString, isJsonObject, parseJson } from "@/lib/base/json";
import type { Source } from "@/lib/base/source";
import type { Home } from "./homes";
import { lifecycleFiles } from "./layout";
import { maskHostSecrets } from "./logs/host-secrets";

export const MAX_STATUS_BYTES = 1_000_000;
export const MAX_HISTORY_BYTES = 2_000_000;

export interface LifecycleRecord {
  pid: number | null;
  phase: string;
  reason: string | null;
  detail: string | null;
  signal: string | null;
  startedAt: number | null;
  /**
   * When the record was written. Hermit does not refresh it while running, so an old time does not mean a dead service.
   */
  at: number;
  /** Hermit's offset from UTC in minutes. It is also used to interpret log timestamps that have no time zone. */
  utcOffset: number;
  exception: { type: string; message: string; traceback: string } | null;
}

export interface ExitHistory {
  /** The exit records, oldest first. */
  records: LifecycleRecord[];
  damagedLines: number;
  /** True if the file was too long to read in full, so that its oldest records were skipped. */
  cut: boolean;
}

const ISO_WITH_OFFSET = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)? ?(?:Z|([+-])(\d\d):?(\d\d))$/i;

/** Parses a positive PID. Zero and negative numbers are rejected because they refer to process groups. */
const parsePid = (text: string): number | null => (/^[1-9]\d{0,9}$/.test(text) ? Number(text) : null);

function parseTime(value: unknown): { at: number; utcOffset: number } | null {
  const match = ISO_WITH_OFFSET.exec(asString(value)?.trim() ?? "");
  const at = Date.parse(match?.[0] ?? "");
  if (!match || Number.isNaN(at)) return null;
  const [, sign, hours = 0, minutes = 0] = match;
  return { at, utcOffset: (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) };
}

export function parseLifecycleRecord(text: string): Source<LifecycleRecord> {
  if (text.trim() === "") return { state: "empty" };
  const record = parseJson(text.trim());
  if (text.includes("\0")) return { state: "unreadable", cause: "it holds NUL bytes" };
  if (!isJsonObject(record)) return { state: "unreadable", cause: "it is not a complete JSON object" };
  const phase = asString(record.phase)?.trim().toLowerCase();
  const written = parseTime(record.updated_at);
  if (!phase) return { state: "unreadable", cause: 'it has no "phase"' };
  if (!written) return { state: "unreadable", cause: '"updated_at" is not an ISO 8601 time with an offset' };
  const type = asString(record.exception_type);
  const masked = (value: unknown): string => maskHostSecrets(asString(value) ?? "");
  const value: LifecycleRecord = {
    pid: parsePid(String(asNumber(record.pid) ?? asString(record.pid)).trim()),
    phase,
    reason: asString(record.reason)?.toLowerCase() ?? null,
    detail: asString(record.detail),
    signal: asString(record.signal)?.toUpperCase() ?? null,
    startedAt: parseTime(record.run_started_at)?.at ?? null,
    ...written,
    exception: type ? { type, message: masked(record.exception_message), traceback: masked(record.traceback) } : null,
  };
  return { state: "ok", value };
}

/**
 * Reads a service's status file. Hermit empties the file before rewriting it, so if the file is invalid and was
 * modified within the last second, the read is retried.
 */
export function readServiceStatusFile(home: Home, adapter: string): Source<LifecycleRecord> {
  const file = path.join(home.path, lifecycleFiles(adapter).status);
  for (let tries = 1; ; tries++) {
    const read = readBytes(file, MAX_STATUS_BYTES);
    if (read.state === "ok" && read.value.size > MAX_STATUS_BYTES)
      return { state: "unreadable", cause: "it is over 1 MB" };
    const status = read.state === "ok" ? parseLifecycleRecord(decodeUtf8(read.value.bytes)) : read;
    if (status.state === "ok" || tries === 4 || Date.now() - (statOrNull(file)?.mtimeMs ?? 0) > SECOND) return status;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 15);
  }
}

export function parseExitHistory(text: string, cut: boolean): ExitHistory {
  const lines = text.split(/\r\n?|\n/).slice(cut ? 1 : 0);
  // A partly written line has no line break, so Hermit appends its next record to it. Split where a record begins.
  const pieces = lines.flatMap((line) => line.split(/(?=\{"adapter":)/));
  const parsed = pieces.map(parseLifecycleRecord).filter(({ state }) => state !== "empty");
  const records = parsed.flatMap((line) => (line.state === "ok" ? [line.value] : []));
  return { records, damagedLines: parsed.length - records.length, cut };
}

export function readExitHistory(home: Home, adapter: string): Source<ExitHistory> {
  const read = readBytes(path.join(home.path, lifecycleFiles(adapter).history), MAX_HISTORY_BYTES, "tail");
  if (read.state !== "ok") return read;
  return { state: "ok", value: parseExitHistory(decodeUtf8(read.value.bytes), read.value.offset > 0) };
}

export function readPidFile(home: Home, adapter: string): Source<number> {
  const read = readBytes(path.join(home.path, lifecycleFiles(adapter).pid), 64);
  if (read.state !== "ok") return read;
  const text = decodeUtf8(read.value.bytes).trim();
  if (text === "") return { state: "empty" };
  const pid = parsePid(text);
  return pid ? { state: "ok", value: pid } : { state: "unreadable", cause: "it is not a PID" };
}
