// A mark is a log line that the console recognises, such as a start, a received message or an error.

export interface LogLine {
  /** The byte offset at which the line starts. The offset identifies the line even when its line number is unknown. */
  offset: number;
  /** The line number. Null unless the file was read from its start. */
  number: number | null;
  text: string;
}

type StartMarkKind =
  "preflight" | "preflight-failed" | "usage-error" | "already-running" | "stale-pid" | "cycle-start" | "adapter-start";
type SocketMarkKind = "socket-up" | "socket-down" | "socket-retry" | "receiver-died";
/**
 * The kinds of mark that concern a chat message. `unhandled-event` is a chat event that Hermit has no handler for, such
 * as an emoji reaction; the mark's `detail` then holds the event's type.
 */
type MessageMarkKind =
  | "received"
  | "unhandled-event"
  | "message-dropped"
  | "handling-failed"
  | "model-error"
  | "send-failed"
  | "send-trouble";
/**
 * The kinds of mark that concern Hermit's plugins, threads, servers and scheduler. `part-unset` means that a plugin
 * lacks a setting: the mark's `id` is the plugin, and its `detail` is the setting's name.
 */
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
 * The remaining kinds of mark for things that went wrong.
 * - `tool-error`: a tool call failed, and the task continued.
 * - `background-failed`: work that no user waits for failed. The mark's `id` is Hermit's name for the log event.
 * - `raised`: a Python exception that is not preceded by a log message about it.
 * - `error`: any error that fits no other kind.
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

/**
 * The regex that recognises each kind of mark, matched from the start of a log line. The named capture groups `id`,
 * `chat`, `sender`, `detail` and `clock` supply the fields of the resulting mark.
 */
export type LogPatterns = Partial<Record<MarkKind, RegExp>>;

/** A mark as parsed from one log line and the traceback beneath it, before its file and time are added. */
export interface LineMark extends LogLine {
  kind: MarkKind;
  /** The identifier in the line. Depending on `kind`, it is a message id, PID, adapter, error code or thread name. */
  id: string | null;
  /** The id of the chat that the line mentions. The ids of that chat's conversations begin with this id. */
  chat: string | null;
  sender: string | null;
  detail: string | null;
  /** The root-cause exception of the Python traceback that follows this line, if there is one. */
  cause: string | null;
  /**
   * The line's timestamp, in local time but parsed as if it were UTC, because the zone is not logged. Only a chat
   * platform's SDK writes dated lines, so this is null for the lines that Hermit itself writes.
   */
  wallClock: number | null;
  /** How many log lines this mark represents. More than one only in a long log, where similar lines were left out. */
  count: number;
}

export interface LogMark extends LineMark {
  /**
   * The name of the log that the line belongs to. The inherited `offset` treats the log and its rotated files as one
   * long file, so any two marks of a log can be ordered by `offset`.
   */
  file: string;
  /**
   * The physical file that now holds the line, which may be a rotated one, and the line's byte offset within that file.
   * Rotation does not change this offset. The inherited line `number` is also relative to this file.
   */
  origin: { file: string; offset: number };
  /**
   * An upper bound on when the line was written: the time of the next line that has a date, or else the file's
   * modification time.
   */
  before: number;
  /** The times on the nearest structlog lines above and below this line, in milliseconds since midnight UTC. */
  utcAbove: number | null;
  utcBelow: number | null;
}

export type DatedMark = LogMark & { wallClock: number };

export const hasWallClockTime = (mark: LogMark): mark is DatedMark => mark.wallClock !== null;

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
