// A worker thread that helps build the search index, one batch (a "step") at a time. A `read` call reads a batch from
// the ledger and keeps it in memory, and a later `write` call saves that batch in the index.
import { serveWorkerCalls } from "@/lib/base/workers";
import { readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { ReadBudget } from "@/lib/search-index/allowance";
import { withIndex } from "@/lib/search-index/file";
import type { IndexThreadCall } from "@/lib/search-index/parallel";
import { type IndexStep, isSameLedger, readIndexStep } from "@/lib/search-index/read-step";
import { writeStep } from "@/lib/search-index/write-step";

let unwrittenStep: IndexStep | null = null;

function readStep({ home, range }: IndexThreadCall): boolean {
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

function writeHeldStep({ home, range }: IndexThreadCall): boolean {
  const step = unwrittenStep;
  unwrittenStep = null;
  if (!step) return false;
  return withIndex(home, (index) => writeStep(home, index, step)) && step.position.events.row === range.to.events.row;
}

serveWorkerCalls((call: IndexThreadCall) => (call.action === "read" ? readStep(call) : writeHeldStep(call)));
