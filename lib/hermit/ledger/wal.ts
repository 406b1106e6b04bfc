// Inspects the write-ahead log. SQLite holds no lock on it, so unlike the database it can be opened while a connection
// is open.
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "@/lib/base/durations";
import { fileVersion, readBytes, realPath } from "@/lib/base/files";
import { valueOr } from "@/lib/base/source";
import { type Home, ledgerFile } from "../homes";

const WAL_HEADER_BYTES = 32;
/** The usual largest size of a WAL in bytes: SQLite checkpoints at 1,000 pages, each with a 24-byte header. */
export const USUAL_WAL_BYTES = 1000 * (4096 + 24);
const MAX_CHECKPOINT_WAIT = 3 * SECOND;
const POLL_INTERVAL_MS = 50;

const saltAt = (file: string, offset: number): string | undefined =>
  valueOr(readBytes(file, 8, offset), null)?.bytes.toString("hex");

/** The salt in the WAL's header, which changes whenever the writer restarts the file. */
export const walSalt = (file: string): string | undefined => saltAt(file, 16);

/**
 * Whether the WAL has grown past its usual checkpoint size. The file never shrinks, so this checks whether the page at
 * that position has the current salt.
 */
function isCheckpointOverdue(file: string): boolean {
  const salt = walSalt(file);
  return salt !== undefined && saltAt(file, WAL_HEADER_BYTES + USUAL_WAL_BYTES + 8) === salt;
}

/**
 * Returns a function to await between reads. SQLite can restart its WAL only while nobody is reading, so the function
 * pauses while a WAL that is being written has outgrown its usual size.
 */
export function createCheckpointPauser(home: Home): () => Promise<void> {
  const wal = `${realPath(ledgerFile(home))}-wal`;
  let known = fileVersion(wal);
  return async () => {
    const written = !home.ledgerCopy && fileVersion(wal) !== known;
    const until = Date.now() + MAX_CHECKPOINT_WAIT;
    known = fileVersion(wal);
    while (written && isCheckpointOverdue(wal) && Date.now() < until) await sleep(POLL_INTERVAL_MS);
  };
}
