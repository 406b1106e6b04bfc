// Finds the log lines that belong to one task. Few lines contain the task's id, so most are chosen by position and
// time.
import path from "node:path";
import { createCache } from "@/lib/base/cache";
import { DAY, HOUR, SECOND } from "@/lib/base/durations";
import { valueOr } from "@/lib/base/source";
import type { Home } from "../homes";
import { getLogMarks, type Log, logModifiedAt } from "./log";
import type { LogLine, MarkKind } from "./marks";
import { MAX_SEARCHED_BYTES, readLines } from "./window";

export interface TaskLogLine extends LogLine {
  file: string;
  level: "error" | "warning" | "info";
}

export interface TaskLogQuery {
  taskId: string;
  messageId: string | null;
  from: number;
  to: number;
}

/** Captures the time of day (UTC, with no date) and the level at the start of a structlog line. */
const TIMED_LINE_PREFIX = /^(\d\d:\d\d:\d\d) \[(\w+) *\] /;
/** Matches a line of the box drawn around a traceback. These lines are skipped, as there can be hundreds of them. */
const TRACEBACK_BORDER = /^[│╭╰]/;
const LOG_TIME_TOLERANCE_MS = 2 * SECOND;
const TASK_BOUNDARY_KINDS: MarkKind[] = [
  "received",
  "preflight",
  "cycle-start",
  "stop-signal",
  "socket-up",
  "socket-down",
  "socket-retry",
];
const TASK_ERROR_KINDS: MarkKind[] = [
  "model-error",
  "send-failed",
  "send-trouble",
  "handling-failed",
  "raised",
  "thread-died",
  "disk-full",
];

/** Returns the byte offset of the log line that records the arrival of a chat message. */
export const messageArrivalOffset = (log: Log, messageId: string | null): number | undefined =>
  getLogMarks(log).find(({ kind, id }) => kind === "received" && id === messageId && id !== null)?.offset;

const linesNearMessageCache = createCache<LogLine[]>();

/**
 * Reads the part of a log in which to search for a task's lines. That is normally the last `MAX_SEARCHED_BYTES` bytes.
 * If the task's chat message arrived earlier in the log, the part starts at that message instead.
 */
export function readLinesNearMessage(home: Home, log: Log, messageId: string | null): LogLine[] {
  const { size = 0, version = "" } = valueOr(log.content, null) ?? {};
  const from = Math.min(size - MAX_SEARCHED_BYTES, messageArrivalOffset(log, messageId) ?? Infinity);
  return linesNearMessageCache(path.join(home.path, log.file), `${version} ${from}`, () =>
    valueOr(readLines(log, from, from + MAX_SEARCHED_BYTES), []).filter(
      ({ text }) => text !== "" && !TRACEBACK_BORDER.test(text),
    ),
  );
}

function findTaskLinesInLog(home: Home, log: Log, { taskId, messageId, from, to }: TaskLogQuery): TaskLogLine[] {
  const kinds = new Map(getLogMarks(log).map(({ offset, kind }) => [offset, kind]));
  const arrival = messageArrivalOffset(log, messageId);
  // Log lines have a time of day but no date. Matching by time alone is therefore allowed only if the task took under
  // an hour, and the log was modified after the task began.
  const byTime = to - from < HOUR && logModifiedAt(log) >= from - LOG_TIME_TOLERANCE_MS;
  const during = (clock: string): boolean =>
    (((Date.parse(`1970-01-01T${clock}Z`) - from + LOG_TIME_TOLERANCE_MS) % DAY) + DAY) % DAY <=
    to - from + 2 * LOG_TIME_TOLERANCE_MS;
  let [afterArrival, following] = [false, false];
  return readLinesNearMessage(home, log, messageId).flatMap((line) => {
    const kind = kinds.get(line.offset);
    const [, clock, level] = TIMED_LINE_PREFIX.exec(line.text) ?? [];
    if (kind && TASK_BOUNDARY_KINDS.includes(kind)) following = afterArrival = line.offset === arrival;
    // `following` changes here only for a line with a time. A line without a time inherits the previous decision.
    if (clock) following = during(clock) && (afterArrival || (byTime && line.offset > (arrival ?? -1)));
    if (!following && !line.text.includes(taskId) && !(messageId && line.text.includes(messageId))) return [];
    const failed = level === "error" || level === "critical" || (kind !== undefined && TASK_ERROR_KINDS.includes(kind));
    return { ...line, file: log.file, level: failed ? "error" : level === "warning" ? "warning" : "info" };
  });
}

export const readTaskLines = (home: Home, logs: Log[], task: TaskLogQuery): TaskLogLine[] =>
  logs.filter(({ launcher }) => launcher !== "companion").flatMap((log) => findTaskLinesInLog(home, log, task));
