// Brings an index up to date, however far it is behind.
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { Home } from "@/lib/hermit/homes";
import { createCheckpointPauser } from "@/lib/hermit/ledger/wal";
import { advanceIndexInParallel } from "./parallel";
import { discardIndexIfArtifactsReturned } from "./unread";
import { advanceIndex } from "./update";

/** Starting threads takes a moment, so only a backlog of at least this many portions is given to them. */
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
