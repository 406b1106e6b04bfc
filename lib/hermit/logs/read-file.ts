// Reads the marks of one log file. It resumes the previous scan, unless the part that was scanned has changed.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { openRegularFile, sourceFromFileError } from "@/lib/base/files";
import type { Source } from "@/lib/base/source";
import { errorMessage } from "@/lib/base/text";
import { isCompressed, readChunks } from "./chunks";
import { finalizeMarkScan, scanLinesForMarks } from "./find-marks";
import type { LogMark } from "./marks";
import type { SavedScans } from "./saved-scans";
import { continueScan, createLogScanState, type LogScanState } from "./scan";
import type { LoggedServiceStart } from "./starts";

/** Scans of fewer bytes than this are not saved, since scanning again takes about as long as saving. */
const MIN_BYTES_TO_SAVE_SCAN = 256_000;
/** To detect that a file was rewritten, up to `count` samples of `bytes` bytes each are hashed (1 MB in all). */
const HASH_SAMPLING = { count: 64, bytes: 16 * 1024 };

/** A file as it was when it was scanned. */
export interface ScannedFile {
  name: string;
  size: number;
  modifiedAt: number;
  changedAt: number;
  /** A hash of evenly spaced samples of the file, including its start and end. It is used to detect a rewrite. */
  sample: string;
  scan: LogScanState;
  /** Why a compressed file could not be read to its end. */
  damage: string | null;
}

export interface LogFileScanResult {
  /** The file's inode number, which survives a rename. */
  id: string;
  scanned: ScannedFile;
  /** The byte offset that the scan had reached when it was last saved to disk. Null if no save is known. */
  savedTo: number | null;
  /** The file's size in bytes, after decompression if the file is compressed. */
  size: number;
  marks: LogMark[];
  starts: LoggedServiceStart[];
}

function hashFileSamples(descriptor: number, size: number): string {
  const hash = createHash("sha256");
  const buffer = Buffer.allocUnsafe(Math.min(size, HASH_SAMPLING.bytes));
  const count = Math.min(HASH_SAMPLING.count, Math.ceil(size / HASH_SAMPLING.bytes));
  for (let n = 0; n < count; n++) {
    const at = Math.floor(((size - buffer.length) * n) / Math.max(1, count - 1));
    hash.update(buffer.subarray(0, fs.readSync(descriptor, buffer, 0, buffer.length, at)));
  }
  return hash.digest("hex");
}

const isFileUnchanged = (before: ScannedFile, stats: fs.Stats): boolean =>
  stats.size === before.size && stats.mtimeMs === before.modifiedAt && stats.ctimeMs === before.changedAt;

/**
 * Whether the file still begins with the bytes that were scanned. A file that changed without growing counts as
 * rewritten, unless it was only renamed.
 */
function isScanStillValid(before: ScannedFile, name: string, descriptor: number, stats: fs.Stats): boolean {
  if (isFileUnchanged(before, stats)) return true;
  const grew = stats.size > before.size && !isCompressed(name);
  const renamed = name !== before.name && stats.size === before.size && stats.mtimeMs === before.modifiedAt;
  return (grew || renamed) && hashFileSamples(descriptor, before.size) === before.sample;
}

/**
 * Scans a whole compressed file in one go, since such a file never grows. If the file is damaged, the result covers the
 * lines before the damage, and `damage` holds the error.
 */
function scanCompressedFile(descriptor: number, name: string): Pick<ScannedFile, "scan" | "damage"> {
  let damage: string | null = null;
  function* readUntilDamaged(): Generator<Buffer> {
    try {
      yield* readChunks(descriptor, name, 0, Infinity);
    } catch (error) {
      damage = errorMessage(error);
    }
  }
  const scan = createLogScanState();
  const { openLines, size } = continueScan(scan, readUntilDamaged());
  scanLinesForMarks(scan, openLines);
  return { scan: { ...scan, offset: size }, damage };
}

function scanOpenedLogFile(
  name: string,
  log: string,
  { descriptor, stats }: ReturnType<typeof openRegularFile>,
  earlier: LogFileScanResult[],
  saved: SavedScans<ScannedFile>,
): LogFileScanResult {
  const id = String(stats.ino);
  const held = earlier.find((reading) => reading.id === id);
  if (held?.scanned.name === name && isFileUnchanged(held.scanned, stats)) return held;
  const known = held?.scanned ?? saved.load(id);
  const before = known && isScanStillValid(known, name, descriptor, stats) ? known : undefined;
  const isSame = before !== undefined && isFileUnchanged(before, stats);
  // Hash the file before scanning it, so that the next read detects a rewrite that happened during the scan.
  const sample = isSame ? before.sample : hashFileSamples(descriptor, stats.size);

  const begun =
    before ??
    (isCompressed(name) ? scanCompressedFile(descriptor, name) : { scan: createLogScanState(), damage: null });
  // Work on a copy of the scan state, so that a read that fails halfway does not corrupt the cached state.
  const [scan, damage] = [{ ...begun.scan, marks: [...begun.scan.marks] }, begun.damage];
  const { openLines, size } = continueScan(
    scan,
    isCompressed(name) ? [] : readChunks(descriptor, name, scan.offset, stats.size),
  );
  const scanned = { name, size: stats.size, modifiedAt: stats.mtimeMs, changedAt: stats.ctimeMs, sample, scan, damage };

  let savedTo = before ? (held?.savedTo ?? null) : null;
  if (isSame) savedTo ??= scan.offset;
  if (scan.offset - (savedTo ?? 0) > MIN_BYTES_TO_SAVE_SCAN) {
    saved.save(id, scanned);
    savedTo = scan.offset;
  }
  return { id, scanned, savedTo, size, ...finalizeMarkScan(scan, openLines, { log, name, modifiedAt: stats.mtimeMs }) };
}

/**
 * Scans one file of a log. `earlier` holds this process's previous results for the log's files, which may have been
 * renamed since.
 */
export function readLogFile(
  { name, path }: { name: string; path: string },
  log: string,
  earlier: LogFileScanResult[],
  saved: SavedScans<ScannedFile>,
): Source<LogFileScanResult> {
  try {
    const opened = openRegularFile(path);
    try {
      return opened.stats.size === 0
        ? { state: "empty" }
        : { state: "ok", value: scanOpenedLogFile(name, log, opened, earlier, saved) };
    } finally {
      fs.closeSync(opened.descriptor);
    }
  } catch (error) {
    return sourceFromFileError(error);
  }
}
