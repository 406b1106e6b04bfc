// Inspects the ledger's write-ahead log (WAL) as a plain file. That is safe while a connection is open, because SQLite
// holds no locks on the WAL. Opening and closing the database file itself would drop this process's locks.
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "@/lib/base/durations";
import { fileVersion, readBytes, resolveSymlinksIfPossible } from "@/lib/base/files";
import { valueOr } from "@/lib/base/source";
import { type Home, ledgerFile } from "../homes";

const WAL_HEADER_BYTES = 32;
/** The usual largest size of a WAL in bytes: SQLite checkpoints at 1,000 pages, each with a 24-byte header. */
export const WAL_CHECKPOINT_THRESHOLD_BYTES = 1000 * (4096 + 24);
const MAX_CHECKPOINT_WAIT = 3 * SECOND;
const POLL_INTERVAL_MS = 50;

const readWalSaltAtOffset = (file: string, offset: number): string | undefined =>
  valueOr(readBytes(file, 8, offset), null)?.bytes.toString("hex");

/** Reads the salt from the header of a write-ahead log: a value that SQLite changes each time it restarts the log. */
export const readWalHeaderSalt = (file: string): string | undefined => readWalSaltAtOffset(file, 16);

/**
 * Whether the write-ahead log has grown past the size at which SQLite normally checkpoints it. The file never shrinks,
 * so its size does not tell. Instead, this checks whether the page at that position was written since the log last
 * restarted, in which case it has the same salt as the header.
 */
function isCheckpointOverdue(file: string): boolean {
  const salt = readWalHeaderSalt(file);
  return (
    salt !== undefined && readWalSaltAtOffset(file, WAL_HEADER_BYTES + WAL_CHECKPOINT_THRESHOLD_BYTES + 8) === salt
  );
}

/**
 * Returns a function to await between reads of the ledger. The function waits briefly if Hermit is writing and its
 * write-ahead log has grown too large, because SQLite can restart that log only while nobody is reading.
 */
export function createWalCheckpointWaiter(home: Home): () => Promise<void> {
  const wal = `${resolveSymlinksIfPossible(ledgerFile(home))}-wal`;
  let known = fileVersion(wal);
  return async () => {
    const written = !home.ledgerCopy && fileVersion(wal) !== known;
    const until = Date.now() + MAX_CHECKPOINT_WAIT;
    known = fileVersion(wal);
    while (written && isCheckpointOverdue(wal) && Date.now() < until) await sleep(POLL_INTERVAL_MS);
  };
}
