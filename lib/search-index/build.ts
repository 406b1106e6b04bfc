// Brings an index up to date, however far it is behind.
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { Home } from "@/lib/hermit/homes";
import { createCheckpointPauser } from "@/lib/hermit/ledger/wal";
import { advanceIndexInParallel } from "./parallel";
import { discardIndexIfArtifactsReturned } from "./unread";
import { advanceIndex } from "./update";

/**
 * Worker threads take time to start, so they are used only if at least this many batches of ledger rows remain to be
 * indexed. `ROWS_PER_BATCH` in `read-step.ts` sets the size of a batch.
 */
const MIN_PORTIONS_FOR_THREADS = 15;

/** Builds a home's index. `onProgress` is called with the percentage of the ledger that has been read. */
export async function buildIndex(home: Home, onProgress: (percent: number) => void = () => {}): Promise<void> {
  discardIndexIfArtifactsReturned(home);
  const pause = createCheckpointPauser(home);
  for (;;) {
    const { portions, percent } = advanceIndex(home, "any");
    if (portions === 0) return;
    onProgress(percent);
    if (portions >= MIN_PORTIONS_FOR_THREADS && availableParallelism() > 1)
      await advanceIndexInParallel(home, onProgress);
    await Promise.all([pause(), setImmediate()]);
  }
}
