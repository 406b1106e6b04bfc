// Indexes a long backlog on two threads, which halves the wait. They read their steps at the same time, and write them
// to the index in the ledger's order.
import { startThread, type Thread } from "@/lib/base/workers";
import { type Home, ledgerVersion } from "@/lib/hermit/homes";
import { homeSharingLedgerCopy, type Ledger, readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { createCheckpointPauser } from "@/lib/hermit/ledger/wal";
import { withIndex } from "./file";
import { countBacklog, isSameLedger, nextStepRange, type StepRange } from "./read-step";
import type { IndexPosition } from "./tables";
import { readIndexedPosition } from "./write-step";

const THREAD_COUNT = 2;

/** A call to `cli/workers/index-thread.ts`, which answers true if it read or wrote the whole range. */
export interface IndexThreadCall {
  action: "read" | "write";
  home: Home;
  range: StepRange;
}

/** Splits the rest of the ledger into steps, each with the percentage of the ledger that is indexed after it. */
function planRemainingSteps(ledger: Ledger, start: IndexPosition, version: string): [StepRange, percent: number][] {
  const steps: [StepRange, number][] = [];
  for (let from = start, backlog = countBacklog(ledger, from, version); backlog.portions > 0; ) {
    const range = nextStepRange(ledger, from, version);
    from = range.to;
    backlog = countBacklog(ledger, from, version);
    steps.push([range, backlog.percent]);
  }
  return steps;
}

/**
 * Continues an index that has been started. It stops at the first step that fails or ends early, and leaves that step
 * to `advanceIndex`, which reports any error.
 */
export async function advanceIndexInParallel(home: Home, onProgress: (percent: number) => void): Promise<void> {
  const version = ledgerVersion(home);
  const start = withIndex(home, readIndexedPosition);
  if (!start) return;
  const plan = readLedgerOrThrow(
    home,
    (ledger) => ({
      home: homeSharingLedgerCopy(ledger),
      steps: (isSameLedger(ledger, start) ? planRemainingSteps(ledger, start, version) : []).values(),
    }),
    null,
  );
  if (!plan) return;

  let lastWrite = Promise.resolve(true);
  const takeSteps = async (thread: Thread<boolean>): Promise<void> => {
    const pause = createCheckpointPauser(plan.home);
    for (const [range, percent] of plan.steps) {
      const call = (action: IndexThreadCall["action"]): Promise<boolean> =>
        thread.call({ action, home: plan.home, range } satisfies IndexThreadCall).catch(() => false);
      const read = pause().then(() => call("read"));
      lastWrite = Promise.all([read, lastWrite]).then((done) => done.every(Boolean) && call("write"));
      if (!(await lastWrite)) return;
      onProgress(percent);
    }
  };
  const threads = Array.from({ length: THREAD_COUNT }, () => startThread<boolean>("index-thread"));
  await Promise.all(threads.map(takeSteps)).finally(() => Promise.all(threads.map((thread) => thread.stop())));
}
