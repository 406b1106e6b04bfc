// A mark is a log line that the console recognises, such as a start, a received message or an error.

export interface LogLine {
  /** The byte at which the line starts. It names the line even where the line's number is unknown. */
  offset: number;
  /** Known only when the file was read from its start. */
  number: number | null;
  text: string;
}

type StartMarkKind =
  "preflight" | "preflight-failed" | "usage-error" | "already-running" | "stale-pid" | "cycle-start" | "adapter-start";
type SocketMarkKind = "socket-up" | "socket-down" | "socket-retry" | "receiver-died";
/** An `unhandled-event` is one that Hermit has no handler for, such as a reaction. Its `detail` is the event's type. */
type MessageMarkKind =
  | "received"
  | "unhandled-event"
  | "message-dropped"
  | "handling-failed"
  | "model-error"
  | "send-failed"
  | "send-trouble";
/** In `part-unset`, a plugin lacks a setting. Its `id` is the plugin, and its `detail` names the setting. */
type SubsystemMarkKind =
  | "part-unset"
  | "thread-died"
  | "part-failed"
  | "port-taken"
  | "listening"
  | "job-failed"
  | "push-failed"
  | "push-sent"
  | "scheduler-off"
  | "webhook-failed";
/**
 * After a `tool-error` the task goes on. No user waits for the call in `background-failed`, whose `id` is Hermit's name
 * for the event. `raised` is an exception with no line of its own above it. `error` is any error that has no other kind.
 */
type ErrorMarkKind = "turn-limit" | "tool-error" | "background-failed" | "disk-full" | "raised" | "error";
export type MarkKind =
  | StartMarkKind
  | SocketMarkKind
  | MessageMarkKind
  | SubsystemMarkKind
  | ErrorMarkKind
  | "reload"
  | "stop-signal"
  | "session-closed";

/** A pattern is matched from the start of a line. Its groups `id`, `chat`, `sender`, `detail` and `clock` fill the mark. */
export type LogPatterns = Partial<Record<MarkKind, RegExp>>;

/** A mark as parsed from one log line and the traceback beneath it, before its file and time are added. */
export interface LineMark extends LogLine {
  kind: MarkKind;
  /** What the line names: a message, a PID, an adapter, an error code or a thread. */
  id: string | null;
  /** The id of the chat that the line mentions. The ids of that chat's conversations begin with this id. */
  chat: string | null;
  sender: string | null;
  detail: string | null;
  /** The root cause in the traceback beneath it. */
  cause: string | null;
  /** The SDK's local time, read as if it were UTC. Hermit's own lines carry no date. */
  wallClock: number | null;
  /** How many log lines this mark represents. More than one only in a long log, where similar lines were left out. */
  count: number;
}

export interface LogMark extends LineMark {
  /** The name of the line's log. `offset` counts across that log's rotated files, so it orders any two of its marks. */
  file: string;
  /** The file that holds the line now, and its offset there, which no rotation changes. `number` counts in this file. */
  origin: { file: string; offset: number };
  /**
   * The latest time at which the line can have been written: that of the next dated line, or the file's modification
   * time.
   */
  before: number;
  /** The time of day in UTC, in milliseconds, on the nearest structlog line above it and below it. */
  utcAbove: number | null;
  utcBelow: number | null;
}

export type DatedMark = LogMark & { wallClock: number };

export const isDated = (mark: LogMark): mark is DatedMark => mark.wallClock !== null;

export const countMarkOccurrences = (marks: LineMark[]): number => marks.reduce((sum, { count }) => sum + count, 0);

export const isStartMark = ({ kind }: Pick<LogMark, "kind">): boolean =>
  kind === "cycle-start" || kind === "adapter-start";

const NON_ERROR_KINDS: MarkKind[] = [
  "scheduler-off",
  "push-sent",
  "part-unset",
  "unhandled-event",
  ...(["preflight", "stale-pid", "cycle-start", "adapter-start", "listening", "reload", "stop-signal"] as const),
  ...(["socket-up", "received", "message-dropped", "turn-limit", "session-closed"] as const),
];

export const isErrorMark = ({ kind }: Pick<LogMark, "kind">): boolean => !NON_ERROR_KINDS.includes(kind);
