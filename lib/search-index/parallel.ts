// Indexes a large number of ledger rows on two worker threads, which halves the wait. The threads read different ranges
// of the ledger at the same time, and write their results to the index in ledger order.
import { startThread, type Thread } from "@/lib/base/workers";
import { type Home, ledgerChangeStamp } from "@/lib/hermit/homes";
import { homeWithSharedLedgerCopy, type Ledger, readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { createWalCheckpointWaiter } from "@/lib/hermit/ledger/wal";
import { withIndex } from "./file";
import { type IndexingStepRange, isSameLedger, measureIndexingBacklog, nextStepRange } from "./read-step";
import type { IndexPosition } from "./tables";
import { readIndexedPosition } from "./write-step";

const THREAD_COUNT = 2;

/**
 * A request to the worker thread in `cli/workers/index-thread.ts`, to read a range of ledger rows or to write that
 * range to the index. The thread replies true if it completed the whole range.
 */
export interface IndexThreadRequest {
  action: "read" | "write";
  home: Home;
  range: IndexingStepRange;
}

/**
 * Splits the unindexed part of the ledger into ranges of rows, one for each indexing step. Each range is paired with
 * the progress, as a percentage, to report once it is done.
 */
function planRemainingSteps(
  ledger: Ledger,
  start: IndexPosition,
  version: string,
): [IndexingStepRange, percent: number][] {
  const steps: [IndexingStepRange, number][] = [];
  for (let from = start, backlog = measureIndexingBacklog(ledger, from, version); backlog.portions > 0; ) {
    const range = nextStepRange(ledger, from, version);
    from = range.to;
    backlog = measureIndexingBacklog(ledger, from, version);
    steps.push([range, backlog.percent]);
  }
  return steps;
}

/**
 * Indexes the rest of the ledger on worker threads. It does nothing if the index is still empty. If a step fails or
 * covers only part of its range, this function stops, so that `advanceIndex` can take over and report any error.
 */
export async function advanceIndexInParallel(home: Home, onProgress: (percent: number) => void): Promise<void> {
  const version = ledgerChangeStamp(home);
  const start = withIndex(home, readIndexedPosition);
  if (!start) return;
  const plan = readLedgerOrThrow(
    home,
    (ledger) => ({
      home: homeWithSharedLedgerCopy(ledger),
      steps: (isSameLedger(ledger, start) ? planRemainingSteps(ledger, start, version) : []).values(),
    }),
    null,
  );
  if (!plan) return;

  let lastWrite = Promise.resolve(true);
  const takeSteps = async (thread: Thread<boolean>): Promise<void> => {
    const pause = createWalCheckpointWaiter(plan.home);
    for (const [range, percent] of plan.steps) {
      const call = (action: IndexThreadRequest["action"]): Promise<boolean> =>
        thread.call({ action, home: plan.home, range } satisfies IndexThreadRequest).catch(() => false);
      const read = pause().then(() => call("read"));
      lastWrite = Promise.all([read, lastWrite]).then((done) => done.every(Boolean) && call("write"));
      if (!(await lastWrite)) return;
      onProgress(percent);
    }
  };
  const threads = Array.from({ length: THREAD_COUNT }, () => startThread<boolean>("index-thread"));
  await Promise.all(threads.map(takeSteps)).finally(() => Promise.all(threads.map((thread) => thread.stop())));
}
