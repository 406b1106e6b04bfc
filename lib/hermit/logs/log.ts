// Types for a log that has been read. A log and its rotated files are treated as one text, with byte offsets counted
// from the start of the oldest file.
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
  /** The number of NUL bytes at the start of the file. They do not count as part of the log. */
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
  /** The marks from all of the log's files. For a long log, only the subset chosen by `thinMarks`. */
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
 * Returns the marks from the oldest retained `received` line onwards. `thinMarks` drops no `received` line in this
 * range, so the absence of such a line is evidence.
 */
export function marksSinceOldestRetainedMessage(log: Log): LogMark[] {
  const oldest = getLogMarks(log)
    .filter(({ kind }) => kind === "received")
    .at(-MARK_RETENTION_LIMITS.messages);
  return getLogMarks(log).filter(({ offset }) => offset >= (oldest?.offset ?? 0));
}

export const logModifiedAt = (log: Log): number => valueOr(log.content, null)?.modifiedAt ?? 0;
