import { type Home, ledgerChangeStamp } from "@/lib/hermit/homes";
import { readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { ReadBudget, ReadBudgetExceeded } from "./allowance";
import { discardIndex, withIndex } from "./file";
import {
  emptyIndexPosition,
  type IndexingBacklog,
  isSameLedger,
  measureIndexingBacklog,
  nextStepRange,
  readIndexStep,
} from "./read-step";
import { getBookmarks, readIndexedPosition, writeIndexingStep } from "./write-step";

const EMPTY_BACKLOG: IndexingBacklog = { events: 0, percent: 99, portions: 0 };

/**
 * Limits the indexing that `advanceIndex` does at each effort level. It does nothing if more than `portions` batches of
 * ledger rows are waiting, and it abandons a step that would read more than `events` events.
 */
const INDEXING_LIMITS_BY_EFFORT = {
  none: { portions: 0, events: 0 },
  brief: { portions: 1, events: 3500 },
  any: { portions: Infinity, events: Infinity },
};

/**
 * Indexes the next range of ledger rows, unless that would exceed the limits for `effort`. Returns how much is left to
 * index. The index is written only after the ledger is closed, so that neither database waits for the other.
 */
export function advanceIndex(home: Home, effort: keyof typeof INDEXING_LIMITS_BY_EFFORT): IndexingBacklog {
  const version = ledgerChangeStamp(home);
  const stored = withIndex(home, readIndexedPosition);
  const { from, step, backlog } = readLedgerOrThrow(
    home,
    (ledger) => {
      const from = stored && isSameLedger(ledger, stored) ? stored : undefined;
      const backlog = measureIndexingBacklog(ledger, from ?? emptyIndexPosition(ledger), version);
      if (backlog.portions === 0 || backlog.portions > INDEXING_LIMITS_BY_EFFORT[effort].portions)
        return { from, step: null, backlog };
      try {
        const step = readIndexStep(ledger, nextStepRange(ledger, from, version), {
          allowance: new ReadBudget(INDEXING_LIMITS_BY_EFFORT[effort].events),
          readBookmarks: (ids) => (from ? withIndex(home, (index) => getBookmarks(index, ids)) : new Map()),
        });
        return { from, step, backlog: measureIndexingBacklog(ledger, step.position, version) };
      } catch (error) {
        if (error instanceof ReadBudgetExceeded) return { from, step: null, backlog };
        throw error;
      }
    },
    { from: undefined, step: null, backlog: EMPTY_BACKLOG },
  );
  if (stored && !from) discardIndex(home);
  if (!step) return backlog;
  return withIndex(home, (index) => writeIndexingStep(home, index, step)) ? backlog : advanceIndex(home, "none");
}
