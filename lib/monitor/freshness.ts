import { SECOND } from "@/lib/base/durations";
import { pidExists } from "@/lib/hermit/processes/table";

/** A home is read again after this time even if no file changed, since time alone can make a task stalled. */
const MAX_TIME_BETWEEN_READS_MS = 30 * SECOND;
/**
 * After reading a home, the monitor waits this many times as long as the read took before it reads the home again.
 * Reading therefore takes at most a fifth of the time.
 */
const READ_COOLDOWN_FACTOR = 4;

export interface LastHomeRead {
  /** The version of the home's files (a value that changes when any of them does), taken just before the read. */
  version: string;
  /** The PIDs of the `hermit serve` processes that were running at the time of the read. */
  pids: number[];
  /** When the read ended, by `performance.now()`, which is not affected by changes of the system clock. */
  at: number;
  took: number;
}

/** Whether a home must be read again. `deferred` means that files have changed, but the last read was too recent. */
export function classifyLastReadFreshness(last: LastHomeRead | null, version: string): "fresh" | "deferred" | "stale" {
  if (!last?.pids.every(pidExists)) return "stale";
  const age = performance.now() - last.at;
  if (version === last.version) return age < MAX_TIME_BETWEEN_READS_MS ? "fresh" : "stale";
  return age < last.took * READ_COOLDOWN_FACTOR ? "deferred" : "stale";
}
