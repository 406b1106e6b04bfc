// Brings an index up to date, however far it is behind.
import { setImmediate } from "node:timers/promises";
import type { Home } from "@/lib/hermit/homes";
import { createCheckpointPauser } from "@/lib/hermit/ledger/wal";
import { discardIndexIfArtifactsReturned } from "./unread";
import { advanceIndex } from "./update";

/** Builds a home's index. `onProgress` is called with the percentage of the ledger that has been read. */
export async function buildIndex(home: Home, onProgress: (percent: number) => void = () => {}): Promise<void> {
  discardIndexIfArtifactsReturned(home);
  const pause = createCheckpointPauser(home);
  for (;;) {
    const { portions, percent } = advanceIndex(home, "any");
    if (portions === 0) return;
    onProgress(percent);
    await Promise.all([pause(), setImmediate()]);
  }
}
