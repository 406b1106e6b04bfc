// Interprets the service's status file and exit history. Their records also give Hermit's UTC offset, which is needed
// to work out the times of log lines.

import { isPresent } from "@/lib/base/collections";
import { MINUTE, SECOND } from "@/lib/base/durations";
import { valueOr } from "@/lib/base/source";
import type { LifecycleRecord } from "@/lib/hermit/lifecycle";
import { logModifiedAt } from "@/lib/hermit/logs/log";
import { hasWallClockTime, type LogMark } from "@/lib/hermit/logs/marks";
import { rootCause, stripExceptionModule } from "@/lib/hermit/traceback";
import type { Evidence } from "./evidence";
import { createLogTimeConverter } from "./log-clock";

/**
 * How far the time in a status or exit record may be from the event that it describes. Hermit stores these times in
 * whole seconds, and writes the record a moment after the event.
 */
export const MAX_RECORD_WRITE_DELAY_MS = 5 * SECOND;

export const isExit = ({ phase }: LifecycleRecord): boolean => phase === "stopped" || phase === "crashed";

const exitHistory = ({ history }: Evidence): LifecycleRecord[] => valueOr(history, null)?.records ?? [];

/**
 * Returns the newest record of the service's state: the status file, or the last entry of the exit history if that is
 * later. Returns null if there is no status file, since the last exit may then belong to an earlier run.
 */
export function latestLifecycleRecord(evidence: Evidence): LifecycleRecord | null {
  const [status, exit] = [valueOr(evidence.status, null), exitHistory(evidence).at(-1)];
  if (!status || !exit) return status;
  if (exit.pid === status.pid) return exit.at >= status.at && !isExit(status) ? exit : status;
  // The two records come from different processes, and a new run can start in the same second as the old one exits. So
  // prefer the exit only if it is clearly later, and the process in the status file is no longer alive.
  return exit.at > status.at + MAX_RECORD_WRITE_DELAY_MS && evidence.process.serve?.pid !== status.pid ? exit : status;
}

/** All exit records, oldest first. The status file supplies the latest one if the history lacks it. */
export function listExits(evidence: Evidence): LifecycleRecord[] {
  const [latest, history] = [latestLifecycleRecord(evidence), exitHistory(evidence)];
  const listed = history.some(
    ({ pid, at }) => pid === latest?.pid && Math.abs(at - latest.at) <= MAX_RECORD_WRITE_DELAY_MS,
  );
  return latest && isExit(latest) && !listed ? [...history, latest] : history;
}

/** Hermit's offset from UTC in minutes, if any record gives it. */
export const recordedUtcOffset = (evidence: Evidence): number | null =>
  (valueOr(evidence.status, null) ?? exitHistory(evidence).at(-1))?.utcOffset ?? null;

const logClockCache = new WeakMap<Evidence["logs"], ReturnType<typeof createLogTimeConverter>>();

/**
 * Returns the time of a dated log line. A time over a minute after the log's last write means that the clock was
 * changed, and is replaced by the time of that write.
 */
export function logLineTime(evidence: Evidence, mark: LogMark): number | null {
  if (!hasWallClockTime(mark) || recordedUtcOffset(evidence) === null) return null;
  const { status, zones, logs } = evidence;
  const clock =
    logClockCache.get(logs) ??
    createLogTimeConverter([...exitHistory(evidence), valueOr(status, null)].filter(isPresent), zones, logs);
  logClockCache.set(logs, clock);
  const [at, log] = [clock(mark), logs.find(({ file }) => file === mark.file)];
  return log && at > logModifiedAt(log) + MINUTE ? logModifiedAt(log) : at;
}

/**
 * Whether the modification times of the home's files can be trusted, since copying a home may reset them. This compares
 * the status file's modification time with the timestamp written inside it.
 */
export function hasPlausibleFileTimes({ status, statusModifiedAt }: Evidence): boolean {
  return status.state !== "ok" || Math.abs((statusModifiedAt ?? 0) - status.value.at) < MINUTE;
}

/**
 * Returns the root cause of a crash: the first exception in the chain. The last is only the adapter's generic wrapper.
 */
export const crashRootCauseText = ({ exception, detail }: LifecycleRecord): string =>
  exception ? stripExceptionModule(rootCause(exception)) : (detail ?? "?");

/** For a copied home, returns the time of the last event that it records. Null for a home that is not a copy. */
export function lastActivityTimeInCopiedHome(evidence: Evidence): number | null {
  if (!evidence.copiedFrom) return null;
  const work = valueOr(evidence.work, null);
  const tasks = [...(work?.exchanges ?? []), ...(work?.finished ?? [])].map(({ lastEvent }) => lastEvent?.at);
  const times = [latestLifecycleRecord(evidence)?.at, work?.newestTask?.createdAt, work?.messages[0]?.at, ...tasks];
  return Math.max(...times.map((at) => at ?? 0)) || null;
}
