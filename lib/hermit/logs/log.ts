// A log once it has been read. With its rotated files it is one text, and each offset counts from the oldest of them.
import { type Source, valueOr } from "@/lib/base/source";
import type { LogMark } from "./marks";
import type { LoggedStart } from "./starts";
import { MARK_RETENTION_LIMITS } from "./thin";

/** What started the process whose output a log holds. The menubar's own log is `companion`. */
export type Launcher = "script" | "menubar" | "launchd" | "companion";

/** One of the files that make up a log. */
export interface LogFileSegment {
  name: string;
  /** Where it lies, once any symbolic link has been followed. */
  path: string;
  /** The offset in the whole log at which it begins. */
  start: number;
  /** The NUL bytes at its head, which are no part of the log. */
  padding: number;
  /** Uncompressed, and without the padding. */
  size: number;
}

export interface LogContent {
  size: number;
  modifiedAt: number;
  /** Changes whenever one of its files does. */
  version: string;
  /** Oldest first. */
  parts: LogFileSegment[];
  /** A rotated file that may hold lines of the latest run, and could not be read. */
  unread: { file: string; cause: string } | null;
  /** From all of the log. Of a long one, they are those that `thinMarks` keeps. */
  marks: LogMark[];
  /** The newest starts and reloads, oldest first. */
  starts: LoggedStart[];
}

export interface Log {
  /** The name of the file that the service writes to. */
  file: string;
  launcher: Launcher;
  content: Source<LogContent>;
}

export const getLogMarks = (log: Log): LogMark[] => valueOr(log.content, null)?.marks ?? [];

/**
 * The newest marks, back to the oldest kept `received` line. In this range no message was left out, so a missing line
 * is evidence.
 */
export function marksSinceOldestRetainedMessage(log: Log): LogMark[] {
  const oldest = getLogMarks(log)
    .filter(({ kind }) => kind === "received")
    .at(-MARK_RETENTION_LIMITS.messages);
  return getLogMarks(log).filter(({ offset }) => offset >= (oldest?.offset ?? 0));
}

export const logModifiedAt = (log: Log): number => valueOr(log.content, null)?.modifiedAt ?? 0;
