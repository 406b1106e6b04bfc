// Scans one log file incrementally: it resumes where the previous scan ended, and reads in chunks to save memory.
import v8 from "node:v8";
import { type MarkScanState, scanLinesForMarks } from "./find-marks";
import { MAX_LINE_BYTES, skipNulBytes, splitLines } from "./lines";
import type { LogLine } from "./marks";
import { STRUCTLOG_PREFIX } from "./patterns";
import { splitLinesForScan } from "./routine-lines";
import { MARK_RETENTION_LIMITS, pruneMarksToLimits } from "./thin";

/**
 * How many of the latest lines the scan holds back, because the lines after them may change how they are classified.
 * Lines above a structlog line are final, and are not held back. A traceback may be held back for longer.
 */
const LOOKAHEAD_LINES = 200;
/** The most bytes to read while waiting for an error's traceback to end. */
const MAX_PENDING_TRACEBACK_BYTES = 2_000_000;
const EAGER_GC_THRESHOLD_BYTES = 4_000_000;

/** The state of a log file's scan up to `offset`. Lines appended to the file later cannot change this state. */
export interface LogScanState extends MarkScanState {
  /** The number of NUL bytes at the start of the file. They appear when a process keeps writing to a truncated log. */
  padding: number;
  offset: number;
  /** The line number of the next line that the scan will read. */
  number: number;
  /** True if `offset` is inside an overlong line that was truncated, so the scan must skip to the next newline. */
  inLongLine: boolean;
}

export const createLogScanState = (): LogScanState => ({
  padding: 0,
  offset: 0,
  number: 1,
  inLongLine: false,
  lastDated: null,
  marks: [],
  starts: [],
});

/** Passes the chunks on, and makes V8 collect garbage sooner once the scan is long. That saves some 30 MB of memory. */
function* withEagerGarbageCollection(chunks: Iterable<Buffer>): Generator<Buffer> {
  let read = 0;
  try {
    for (const chunk of chunks) {
      if (read < EAGER_GC_THRESHOLD_BYTES && read + chunk.length >= EAGER_GC_THRESHOLD_BYTES)
        v8.setFlagsFromString("--incremental-marking-hard-trigger=25 --semi-space-growth-factor=1");
      read += chunk.length;
      yield chunk;
    }
  } finally {
    if (read >= EAGER_GC_THRESHOLD_BYTES)
      v8.setFlagsFromString("--incremental-marking-hard-trigger=0 --semi-space-growth-factor=2");
  }
}

/**
 * Scans `chunks`, the bytes that follow `scan.offset`, and updates `scan` in place. The last few lines are returned in
 * `openLines` instead of being scanned, because lines that are appended later may change how they are classified.
 */
export function continueScan(scan: LogScanState, chunks: Iterable<Buffer>): { openLines: LogLine[]; size: number } {
  let { offset, number, inLongLine } = scan;
  let [unfinished, lines] = [Buffer.alloc(0) as Buffer, [] as LogLine[]];
  let thinAt = scan.marks.length + MARK_RETENTION_LIMITS.all;
  for (const chunk of withEagerGarbageCollection(chunks)) {
    const bytes = unfinished.length > 0 ? Buffer.concat([unfinished, chunk]) : chunk;
    if (offset === scan.padding) scan.padding += skipNulBytes(bytes, 0);
    const start = inLongLine ? bytes.indexOf(10) + 1 || bytes.length : 0;
    const end = Math.max(start, bytes.lastIndexOf(10) + 1);
    const rest = skipNulBytes(bytes, end);
    const endsInLongLine = bytes.length - rest > MAX_LINE_BYTES;
    const read = splitLinesForScan(bytes.subarray(start, endsInLongLine ? bytes.length : end), offset + start, number);
    inLongLine = endsInLongLine || (inLongLine && !bytes.includes(10));
    const used = endsInLongLine ? bytes.length : rest;
    [unfinished, offset, number] = [bytes.subarray(used), offset + used, read.next];

    lines = lines.concat(read.lines);
    const recent = Math.max(0, lines.length - LOOKAHEAD_LINES);
    const settled = lines.findLastIndex(({ text }, index) => index === recent || STRUCTLOG_PREFIX.test(text));
    const hasWaitedLong = offset - (lines[0]?.offset ?? offset) > MAX_PENDING_TRACEBACK_BYTES;
    lines = lines.slice(scanLinesForMarks(scan, lines, hasWaitedLong ? lines.length : settled));
    if (scan.marks.length > thinAt) {
      scan.marks = pruneMarksToLimits(scan.marks);
      thinAt = scan.marks.length + Math.max(MARK_RETENTION_LIMITS.all, scan.marks.length / 2);
    }
  }
  const [next] = lines;
  Object.assign(scan, {
    offset: next?.offset ?? offset,
    number: next?.number ?? number,
    inLongLine: !next && inLongLine,
    marks: pruneMarksToLimits(scan.marks),
  });
  const last = splitLines({ bytes: unfinished, offset }, number);
  return { openLines: [...lines, ...last], size: offset + unfinished.length };
}
