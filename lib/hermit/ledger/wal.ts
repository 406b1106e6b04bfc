// SQLite keeps no lock on the WAL itself, so unlike the database it may be opened beside a connection.
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "@/lib/values/durations";
import { type Home, ledgerFile } from "../homes";
import { readBytes, realPath, statOrNull, valueOr } from "../source";

const HEADER = 32;
/** A writer checkpoints at 1,000 pages, each of which has a header of its own. */
export const USUAL_WAL = 1000 * (4096 + 24);
const LONGEST_WAIT = 3 * SECOND;
const POLL = 50;

/** It holds a salt, which changes when the writer starts the file over. */
export const walHeader = (file: string): string | undefined =>
  valueOr(readBytes(file, HEADER), null)?.bytes.toString("hex");

/**
 * A writer can start its WAL over only at a moment with no reader, so short reads back to back are as bad as one long
 * one. Await the returned function between reads: when the WAL has grown past its usual size, it leaves such a moment.
 */
export function pauseForCheckpoints(home: Home): () => Promise<void> {
  const wal = `${realPath(ledgerFile(home))}-wal`;
  const size = (): number => statOrNull(wal)?.size ?? 0;
  let known = size();
  return async () => {
    if (!home.ledgerCopy && size() > Math.max(known, USUAL_WAL)) {
      const header = walHeader(wal);
      const until = Date.now() + LONGEST_WAIT;
      while (walHeader(wal) === header && Date.now() < until) await sleep(POLL);
    }
    known = size();
  };
}
