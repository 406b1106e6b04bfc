// Types for a log that has been read. A log and its rotated files are treated as one text, with byte offsets counted
// from the start of the oldest file.
import { type Source, valueOr } from "@/lib/base/source";
import type { LogMark } from "./marks";
import type { LoggedServiceStart } from "./starts";
import { MARK_RETENTION_LIMITS } from "./thin";

/**
 * What started the process that wrote a log: Hermit's control script, its menu bar app, or macOS's launchd. `companion`
 * stands for the menu bar app's own log.
 */
export type Launcher = "script" | "menubar" | "launchd" | "companion";

/** One of the files that make up a log. */
export interface LogFileSegment {
  name: string;
  /** The file's path, after following any symbolic link. */
  path: string;
  /** The byte offset at which this file begins, when all the log's files are joined into one text. */
  start: number;
  /** The number of NUL bytes at the start of the file. They do not count as part of the log. */
  padding: number;
  /** The file's size in bytes once uncompressed, not counting the leading NUL bytes (`padding`). */
  size: number;
}

export interface LogContent {
  size: number;
  modifiedAt: number;
  /** A string that changes whenever any of the log's files changes, for use as a cache key. */
  version: string;
  /** The files that make up the log, oldest first. */
  parts: LogFileSegment[];
  /** A rotated file that may hold lines of the latest run, and could not be read. */
  unread: { file: string; cause: string } | null;
  /** The marks from all of the log's files. For a long log, only the subset chosen by `pruneMarksToLimits`. */
  marks: LogMark[];
  /** The most recent starts and reloads of the service that the log shows, oldest first. */
  starts: LoggedServiceStart[];
}

export interface Log {
  /** The name of the file that the service writes to. */
  file: string;
  launcher: Launcher;
  content: Source<LogContent>;
}

export const getLogMarks = (log: Log): LogMark[] => valueOr(log.content, null)?.marks ?? [];

/**
 * Returns the most recent part of a log's marks, in which no `received` line has been dropped to save memory. If a
 * message has no `received` line in this part, it really was not logged there.
 */
export function getUnprunedRecentMarks(log: Log): LogMark[] {
  const oldest = getLogMarks(log)
    .filter(({ kind }) => kind === "received")
    .at(-MARK_RETENTION_LIMITS.messages);
  return getLogMarks(log).filter(({ offset }) => offset >= (oldest?.offset ?? 0));
}

export const logModifiedAt = (log: Log): number => valueOr(log.content, null)?.modifiedAt ?? 0;
