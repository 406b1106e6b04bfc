// Reads the latest start of the service from its logs. Most lines are undated, so line order and file times are used.

import { isPresent, maxBy } from "@/lib/base/collections";
import { MINUTE } from "@/lib/base/durations";
import type { LifecycleRecord } from "@/lib/hermit/lifecycle";
import { getLogMarks, type Log, logModifiedAt } from "@/lib/hermit/logs/log";
import { countMarkOccurrences, isStartMark, type LogMark, type MarkKind } from "@/lib/hermit/logs/marks";
import type { Evidence } from "./evidence";
import { hasPlausibleFileTimes, isExit, logLineTime, MAX_RECORD_WRITE_DELAY_MS } from "./records";

export const getServiceLogs = ({ logs }: Evidence): Log[] => logs.filter(({ launcher }) => launcher !== "companion");

const RUNNING_SERVICE_MARK_KINDS: MarkKind[] = ["adapter-start", "received", "socket-up", "session-closed"];

/** The kinds of log line that precede a run's startup lines: pre-start checks, and the previous run's last lines. */
const MARK_KINDS_BEFORE_STARTUP: MarkKind[] = [
  "preflight",
  "reload",
  "stop-signal",
  "raised",
  ...RUNNING_SERVICE_MARK_KINDS,
];

function marksSinceLastStart(log: Log): LogMark[] {
  const marks = getLogMarks(log);
  return marks.slice(marks.findLastIndex(isStartMark) + 1);
}

/** The time of the newest dated line that a launcher's logs hold. */
function lastDatedLineTime(evidence: Evidence, { launcher }: Log): number | null {
  const marks = evidence.logs.filter((log) => log.launcher === launcher).flatMap(getLogMarks);
  return maxBy(marks.map((mark) => logLineTime(evidence, mark)).filter(isPresent), (at) => at);
}

/**
 * Returns the logs written since `since`. If copying the home reset the file times, dated log lines are used instead.
 */
export function logsWrittenSince(evidence: Evidence, since: number): Log[] {
  const written = getServiceLogs(evidence).filter(
    (log) => log.content.state === "ok" && logModifiedAt(log) >= since - MAX_RECORD_WRITE_DELAY_MS,
  );
  if (hasPlausibleFileTimes(evidence)) return written;
  const proven = written.filter((log) => (lastDatedLineTime(evidence, log) ?? 0) >= since - MAX_RECORD_WRITE_DELAY_MS);
  return proven.length > 0 ? proven : written;
}

/** The recognised log lines of the run that began at `since`, in order within each log. */
export function marksOfLatestRun(evidence: Evidence, since: number): LogMark[] {
  return logsWrittenSince(evidence, since).flatMap((log) => {
    const marks = marksSinceLastStart(log);
    const stale = marks.findLastIndex(
      (mark) => (logLineTime(evidence, mark) ?? Infinity) < since - MAX_RECORD_WRITE_DELAY_MS,
    );
    const later = marks.slice(stale + 1);
    return stale === -1 || later.some(({ wallClock }) => wallClock !== null) ? later : [];
  });
}

/** The recognised log lines that the latest run wrote before its adapter started. */
export function marksBeforeAdapterStart(evidence: Evidence, since: number): LogMark[] {
  return logsWrittenSince(evidence, since).flatMap((log) => {
    const marks = getLogMarks(log);
    const earlier = marks.slice(0, Math.max(0, marks.findLastIndex(isStartMark)));
    const began = earlier.findLastIndex(({ kind }) => MARK_KINDS_BEFORE_STARTUP.includes(kind));
    const own = earlier.slice(began + 1);
    // A log that has only stderr does not show where a new process begins. So after a kill, the lines in `own` may be
    // the previous run's last lines. If they follow a running service's lines, keep only those about opening ports.
    const ranInto = RUNNING_SERVICE_MARK_KINDS.some((kind) => kind === earlier[began]?.kind);
    return ranInto ? own.filter(({ kind }) => kind === "port-taken" || kind === "listening") : own;
  });
}

/** How the latest run began, as far as its log shows. */
export interface LoggedProcessLaunch {
  /** The log line in which the run reported a stale PID file, left by an earlier process. */
  stalePid: LogMark | undefined;
  reloaded: boolean;
  /** Whether the run connected to the chat platform. */
  cameUp: boolean;
  /** The time of the run's first dated line. */
  firstSeen: number | null;
}

/** Finds how the latest process started, from the logs written since `since`. Null if they show no process start. */
export function findLatestProcessLaunch(evidence: Evidence, since: number): LoggedProcessLaunch | null {
  const launches = logsWrittenSince(evidence, since).map((log) => {
    const marks = getLogMarks(log);
    const preflight = marks.findLastIndex(({ kind }) => kind === "preflight");
    const own = marks.slice(Math.max(0, preflight - 1));
    return preflight === -1 || own.some(({ kind }) => kind === "preflight-failed") ? [] : own;
  });
  const marks = launches.flat();
  if (marks.length === 0) return null;
  const sinceLaunch = launches.flatMap((own) => own.slice(own.findIndex(({ kind }) => kind === "preflight")));
  return {
    stalePid: marks.find(({ kind }) => kind === "stale-pid"),
    reloaded: sinceLaunch.some(({ kind }) => kind === "reload"),
    cameUp: sinceLaunch.some(({ kind }) => kind === "socket-up"),
    firstSeen: sinceLaunch.map((mark) => logLineTime(evidence, mark)).find(isPresent) ?? null,
  };
}

/**
 * Returns the logs written since Hermit last recorded a start or exit (`latest`). A log is left out if a different
 * launcher's log was written later.
 */
function logsSinceLastLifecycleRecord(evidence: Evidence, latest: LifecycleRecord | null): Log[] {
  return logsWrittenSince(evidence, latest?.startedAt ?? latest?.at ?? 0).filter(
    (log) =>
      logModifiedAt(log) >= (latest?.at ?? 0) - MAX_RECORD_WRITE_DELAY_MS &&
      !getServiceLogs(evidence).some(
        (other) =>
          other.launcher !== log.launcher && logModifiedAt(other) > logModifiedAt(log) + MAX_RECORD_WRITE_DELAY_MS,
      ),
  );
}

export interface RefusedStart {
  mark: LogMark;
  log: Log;
  /** How many consecutive starts were refused. */
  count: number;
}

/**
 * Finds an attempt to start the service that Hermit refused, for example because a pre-start check failed. Such an
 * attempt is only in the log, so this searches the logs written since the last recorded start or exit (`latest`).
 */
export function findRefusedStart(evidence: Evidence, latest: LifecycleRecord | null): RefusedStart | null {
  const refusals = logsSinceLastLifecycleRecord(evidence, latest).flatMap((log) => {
    const marks = marksSinceLastStart(log);
    const refused = marks.filter(({ kind }) => ["preflight-failed", "usage-error", "already-running"].includes(kind));
    const mark = refused.at(-1);
    // Ignore the refusal if normal activity follows it in the log. Then a second process was refused while the first
    // kept running.
    const ranOn = marks.some(
      ({ kind, offset }) => offset > (mark?.offset ?? 0) && (kind === "received" || kind.startsWith("socket-")),
    );
    return mark && !ranOn ? [{ mark, log, count: countMarkOccurrences(refused) }] : [];
  });
  return maxBy(refusals, ({ log }) => logModifiedAt(log));
}

/**
 * Finds the logged error of a start that died before it could write the status file, for example because of a missing
 * Python module. Searches only the logs written since the last recorded start or exit (`latest`).
 */
export function findFailedStartLogLine(evidence: Evidence, latest: LifecycleRecord | null): LogMark | undefined {
  return logsSinceLastLifecycleRecord(evidence, latest).flatMap((log) => {
    const last = getLogMarks(log).at(-1);
    // The control script empties its log at each start. So if the service was stopped, a start line in a rotated file
    // belongs to an earlier run, and is ignored.
    const starts = getLogMarks(log).filter(
      (mark) =>
        isStartMark(mark) &&
        (latest?.phase !== "stopped" || last?.kind !== "raised" || mark.origin.file === last.origin.file),
    );
    const neverBegan = log.launcher === "script" && starts.length === 0 && latest?.phase !== "crashed";
    const longAfter =
      latest !== null && isExit(latest) && hasPlausibleFileTimes(evidence) && logModifiedAt(log) > latest.at + MINUTE;
    return (last?.kind === "raised" || last?.kind === "error") && (neverBegan || longAfter) ? [last] : [];
  })[0];
}
