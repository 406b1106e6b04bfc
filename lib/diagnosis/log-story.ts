// What the logs say of the latest start. Most of their lines are undated, so order and file times have to serve.
import type { Evidence } from "@/lib/evidence/evidence";
import type { LifecycleRecord } from "@/lib/hermit/lifecycle";
import { type Log, marksOf, SCANNED } from "@/lib/hermit/logs/files";
import { type LogMark, markTime } from "@/lib/hermit/logs/marks";
import { valueOr } from "@/lib/hermit/source";
import { maxBy } from "@/lib/values/collections";
import { SLACK } from "./runs";

export const modifiedAt = (log: Log): number => valueOr(log.content, null)?.modifiedAt ?? 0;

export const serveLogs = ({ logs }: Evidence): Log[] => logs.filter(({ launcher }) => launcher !== "companion");

const isStart = ({ kind }: LogMark): boolean => kind === "cycle-start" || kind === "adapter-start";

/** The marks since a log's last start. Those before an unread middle are left out: it may hold what undid them. */
function sinceLastStart(log: Log): LogMark[] {
  const tailStart = (valueOr(log.content, null)?.size ?? 0) - SCANNED.tail;
  const marks = marksOf(log).filter(({ offset }) => offset >= tailStart);
  return marks.slice(marks.findLastIndex(isStart) + 1);
}

/** The logs that have been written since a time. */
export const logsSince = (evidence: Evidence, since: number): Log[] =>
  serveLogs(evidence).filter((log) => log.content.state === "ok" && modifiedAt(log) >= since - SLACK);

/** The marks of the run that began at `since`, in order within each log. */
export function marksOfRun(evidence: Evidence, since: number, utcOffset: number | null): LogMark[] {
  return logsSince(evidence, since).flatMap((log) => {
    const marks = sinceLastStart(log);
    const stale = marks.findLastIndex(
      (mark) => utcOffset !== null && (markTime(mark, utcOffset) ?? Infinity) < since - SLACK,
    );
    // A copy can give an old log a new file time. Its dated lines still give it away.
    return stale === -1 || marks.slice(stale + 1).some(({ wallClock }) => wallClock !== null)
      ? marks.slice(stale + 1)
      : [];
  });
}

/** The line in which the latest start found the PID file of a serve that had not cleaned up. */
export function stalePidMark(evidence: Evidence, since: number): LogMark | undefined {
  return logsSince(evidence, since).flatMap((log) => {
    const marks = marksOf(log);
    const lastLaunch = marks.slice(Math.max(0, marks.findLastIndex(({ kind }) => kind === "preflight") - 1));
    const scope = log.launcher === "script" ? marks : valueOr(log.content, null)?.cut ? [] : lastLaunch;
    return scope.filter(({ kind }) => kind === "stale-pid");
  })[0];
}

export interface Socket {
  state: "up" | "down";
  /** The connection, or the first drop since it. */
  since: LogMark;
  /** The last failure, which gives the reason. */
  last: LogMark;
  attempts: number;
}

const isTrouble = ({ kind }: LogMark): boolean =>
  kind === "socket-down" || kind === "socket-retry" || kind === "receiver-died";

export function socketOf(marks: LogMark[]): Socket | null {
  const transitions = marks.filter((mark) => mark.kind === "socket-up" || isTrouble(mark));
  // Under launchd the SDK's dated lines and Hermit's own go to different files, and only the dated ones can be ordered.
  const dated = transitions.findLast(({ wallClock }) => wallClock !== null);
  const file = (dated ?? transitions.at(-1))?.file;
  const own = marks.filter((mark) => mark.file === file);
  const lastGood = own.findLastIndex(({ kind }) => kind === "socket-up" || kind === "received");
  const troubles = own.slice(lastGood + 1).filter(isTrouble);
  const [drop] = troubles;
  if (drop) {
    const attempts = troubles.filter(({ kind, detail }) => kind === "socket-retry" && detail).length;
    return { state: "down", since: drop, last: troubles.findLast(({ detail }) => detail) ?? drop, attempts };
  }
  const connection = own.findLast(({ kind }) => kind === "socket-up");
  return connection ? { state: "up", since: connection, last: connection, attempts: 0 } : null;
}

export interface Refusal {
  mark: LogMark;
  /** How many starts in a row were turned away in the part of the log that was read. */
  count: number;
  at: number;
}

/** A start that was turned away after the latest record. Such a start writes nothing but its log. */
export function refusalOf(evidence: Evidence, latest: LifecycleRecord | null): Refusal | null {
  const refusals = logsSince(evidence, latest?.at ?? 0).flatMap((log) => {
    const marks = sinceLastStart(log);
    const refused = marks.filter(({ kind }) => kind === "preflight-failed" || kind === "already-running");
    const mark = refused.at(-1);
    // A second start can be refused while the first runs on, and writes on.
    const ranOn = marks.some(
      ({ kind, offset }) => offset > (mark?.offset ?? 0) && (kind === "received" || kind.startsWith("socket-")),
    );
    const overtaken = serveLogs(evidence).some(
      (other) => other.launcher !== log.launcher && modifiedAt(other) > modifiedAt(log) + SLACK,
    );
    return mark && !ranOn && !overtaken ? [{ mark, count: refused.length, at: modifiedAt(log) }] : [];
  });
  return maxBy(refusals, ({ at }) => at);
}
