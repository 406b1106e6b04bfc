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

/** structlog gives the time of day in UTC, and no date. */
const TIMED_LINE_PREFIX = /^(\d\d:\d\d:\d\d) \[(\w+) *\] /;
/** The frame around a traceback's source and variables, which runs to hundreds of lines. */
const TRACEBACK_BORDER = /^[│╭╰]/;
const TIME_TOLERANCE = 2 * SECOND;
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

/** Where a log says that a message arrived. */
export const messageArrivalOffset = (log: Log, messageId: string | null): number | undefined =>
  getLogMarks(log).find(({ kind, id }) => kind === "received" && id === messageId && id !== null)?.offset;

const cachedLines = createCache<LogLine[]>();

/** The part of a log to search for a task's lines: its end, or the part from the task's message on if that is older. */
export function readLinesNearMessage(home: Home, log: Log, messageId: string | null): LogLine[] {
  const { size = 0, version = "" } = valueOr(log.content, null) ?? {};
  const from = Math.min(size - MAX_SEARCHED_BYTES, messageArrivalOffset(log, messageId) ?? Infinity);
  return cachedLines(path.join(home.path, log.file), `${version} ${from}`, () =>
    valueOr(readLines(log, from, from + MAX_SEARCHED_BYTES), []).filter(
      ({ text }) => text !== "" && !TRACEBACK_BORDER.test(text),
    ),
  );
}

function taskLinesInLog(home: Home, log: Log, { taskId, messageId, from, to }: TaskLogQuery): TaskLogLine[] {
  const kinds = new Map(getLogMarks(log).map(({ offset, kind }) => [offset, kind]));
  const arrival = messageArrivalOffset(log, messageId);
  // Log lines have no date, so match by time of day only for a task under an hour long, in a log written since it
  // began.
  const byTime = to - from < HOUR && logModifiedAt(log) >= from - TIME_TOLERANCE;
  const during = (clock: string): boolean =>
    (((Date.parse(`1970-01-01T${clock}Z`) - from + TIME_TOLERANCE) % DAY) + DAY) % DAY <=
    to - from + 2 * TIME_TOLERANCE;
  let [afterArrival, following] = [false, false];
  return readLinesNearMessage(home, log, messageId).flatMap((line) => {
    const kind = kinds.get(line.offset);
    const [, clock, level] = TIMED_LINE_PREFIX.exec(line.text) ?? [];
    if (kind && TASK_BOUNDARY_KINDS.includes(kind)) following = afterArrival = line.offset === arrival;
    // A line without a time goes with the one before it.
    if (clock) following = during(clock) && (afterArrival || (byTime && line.offset > (arrival ?? -1)));
    if (!following && !line.text.includes(taskId) && !(messageId && line.text.includes(messageId))) return [];
    const failed = level === "error" || level === "critical" || (kind !== undefined && TASK_ERROR_KINDS.includes(kind));
    return { ...line, file: log.file, level: failed ? "error" : level === "warning" ? "warning" : "info" };
  });
}

export const readTaskLines = (home: Home, logs: Log[], task: TaskLogQuery): TaskLogLine[] =>
  logs.filter(({ launcher }) => launcher !== "companion").flatMap((log) => taskLinesInLog(home, log, task));
