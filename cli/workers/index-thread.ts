// A worker thread that reads one step of the index from the ledger, and holds it until it is told to write it.
import { serveWorkerCalls } from "@/lib/base/workers";
import { readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { ReadBudget } from "@/lib/search-index/allowance";
import { withIndex } from "@/lib/search-index/file";
import type { IndexThreadCall } from "@/lib/search-index/parallel";
import { type IndexStep, isSameLedger, readIndexStep } from "@/lib/search-index/read-step";
import { writeStep } from "@/lib/search-index/write-step";

let unwrittenStep: IndexStep | null = null;

function readStep({ home, range }: IndexThreadCall): boolean {
  // Each task is read from its start, because a step that is not yet written may move its bookmark.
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
