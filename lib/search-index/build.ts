// Brings an index up to date, however far it is behind.
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { Home } from "@/lib/hermit/homes";
import { createWalCheckpointWaiter } from "@/lib/hermit/ledger/wal";
import { advanceIndexInParallel } from "./parallel";
import { discardIndexIfArtifactsNowReadable } from "./unread";
import { advanceIndex } from "./update";

/**
 * Worker threads take time to start, so they are used only if at least this many batches of ledger rows remain to be
 * indexed. `ROWS_PER_BATCH` in `read-step.ts` sets the size of a batch.
 */
const MIN_BATCHES_FOR_PARALLEL_INDEXING = 15;

/** Builds a home's index. `onProgress` is called with the percentage of the ledger that has been read. */
export async function buildIndex(home: Home, onProgress: (percent: number) => void = () => {}): Promise<void> {
  discardIndexIfArtifactsNowReadable(home);
  const pause = createWalCheckpointWaiter(home);
  for (;;) {
    const { portions, percent } = advanceIndex(home, "any");
    if (portions === 0) return;
    onProgress(percent);
    if (portions >= MIN_BATCHES_FOR_PARALLEL_INDEXING && availableParallelism() > 1)
      await advanceIndexInParallel(home, onProgress);
    await Promise.all([pause(), setImmediate()]);
  }
}
