// A worker thread that helps build the search index, one batch (a "step") at a time. A `read` call reads a batch from
// the ledger and keeps it in memory, and a later `write` call saves that batch in the index.
import { serveWorkerCalls } from "@/lib/base/workers";
import { readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { ReadBudget } from "@/lib/search-index/allowance";
import { withIndex } from "@/lib/search-index/file";
import type { IndexThreadRequest } from "@/lib/search-index/parallel";
import { type IndexingStepResult, isSameLedger, readIndexStep } from "@/lib/search-index/read-step";
import { writeIndexingStep } from "@/lib/search-index/write-step";

let unwrittenStep: IndexingStepResult | null = null;

function readIndexBatchIntoMemory({ home, range }: IndexThreadRequest): boolean {
  // A bookmark records where indexing of a task can resume. Pass no bookmarks, so that every task is read from its
  // start: the stored ones may be out of date, because other threads hold batches that they have not written yet.
  const options = { allowance: new ReadBudget(Infinity), readBookmarks: () => new Map() };
  unwrittenStep = readLedgerOrThrow(
    home,
    (ledger) => (isSameLedger(ledger, range.to) ? readIndexStep(ledger, range, options) : null),
    null,
  );
  return unwrittenStep !== null;
}

function writePendingIndexBatch({ home, range }: IndexThreadRequest): boolean {
  const step = unwrittenStep;
  unwrittenStep = null;
  if (!step) return false;
  return (
    withIndex(home, (index) => writeIndexingStep(home, index, step)) && step.position.events.row === range.to.events.row
  );
}

serveWorkerCalls((call: IndexThreadRequest) =>
  call.action === "read" ? readIndexBatchIntoMemory(call) : writePendingIndexBatch(call),
);
