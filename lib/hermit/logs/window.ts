// Reads the lines in a byte range of a log. The range may span several of the log's rotated files.
import fs from "node:fs";
import { openRegularFile, sourceFromFileError } from "@/lib/base/files";
import type { Source } from "@/lib/base/source";
import { readChunks } from "./chunks";
import { collapseRepeats, type RepeatedLine, splitLines } from "./lines";
import type { Log, LogFileSegment } from "./log";
import type { LogLine } from "./marks";

const LOG_WINDOW_SIZE_BYTES = 48_000;
/** The most bytes of a log that a search or a task's page reads line by line. */
export const MAX_SEARCHED_BYTES = 1_000_000;

function readSegmentLines({ name, path, start, padding, size }: LogFileSegment, from: number, to: number): LogLine[] {
  const [first, last] = [Math.max(0, from - start), Math.min(size, to - start)];
  if (first >= last) return [];
  const { descriptor } = openRegularFile(path);
  try {
    // Read one extra byte before the range. If that byte is a newline, the range begins with a complete line.
    const lead = first === 0 ? 0 : 1;
    const bytes = Buffer.concat([...readChunks(descriptor, name, padding + first - lead, padding + last)]);
    const whole = last === size ? bytes : bytes.subarray(0, bytes.lastIndexOf(10) + 1);
    return splitLines({ bytes: whole, offset: start + first - lead }, first === 0 ? 1 : null);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Reads the complete lines between two byte offsets of a log. */
export function readLines({ content }: Log, from: number, to: number): Source<LogLine[]> {
  if (content.state !== "ok") return content;
  try {
    return { state: "ok", value: content.value.parts.flatMap((part) => readSegmentLines(part, from, to)) };
  } catch (error) {
    return sourceFromFileError(error);
  }
}

export interface LogWindow {
  file: string;
  lines: RepeatedLine[];
  /**
   * For a log with rotated files, the names of the files that these lines come from, each with its first line's offset.
   */
  parts: { offset: number; name: string }[];
  size: number;
  /** The byte offsets to request for the previous and next page of lines. Null at the start or end of the log. */
  earlier: number | null;
  later: number | null;
}

/** Reads one page of log lines, centred on the byte offset `around`. Without `around`, reads the log's last page. */
export function readLogWindow(log: Log, around?: number): Source<LogWindow> {
  if (log.content.state !== "ok") return log.content;
  const { size, parts } = log.content.value;
  const from = Math.max(
    0,
    around === undefined ? size - LOG_WINDOW_SIZE_BYTES : Math.min(size, around - LOG_WINDOW_SIZE_BYTES / 2),
  );
  const to = from + LOG_WINDOW_SIZE_BYTES;
  const read = readLines(log, from, to);
  if (read.state !== "ok") return read;
  const lines = collapseRepeats(read.value, around);
  const shown = parts.flatMap(({ name, start, size }) => {
    const first = lines.find(({ offset }) => offset >= start && offset < start + size);
    return first && parts[0]?.name !== log.file ? { offset: first.offset, name } : [];
  });
  const [earlier, later] = [from > 0 ? from : null, to < size ? to : null];
  return { state: "ok", value: { file: log.file, lines, parts: shown, size, earlier, later } };
}
