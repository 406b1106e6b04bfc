import { type Home, ledgerChangeStamp } from "@/lib/hermit/homes";
import { getLedgerEventSeqRange } from "@/lib/hermit/ledger/events";
import { readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { Failure } from "@/lib/i18n/failure";
import type { Translator } from "@/lib/i18n/translator";
import { getFullCheck, type IntegrityCheckRequest, startFullCheck } from "@/lib/integrity/full-checks";
import { taskExists } from "@/lib/integrity/jobs";
import { buildIntegrityReport, type IntegrityReport } from "@/lib/integrity/result";
import { readById } from "./by-id";

type IntegrityCheckState =
  | { state: "idle" }
  | { state: "running"; share: number; waiting: boolean }
  | { state: "failed"; cause: string }
  | { state: "done"; at: number; took: number; outdated: boolean; result: IntegrityReport; head: string | null };

/**
 * Counts the events in the whole ledger. Throws if the ledger cannot be read, or if `taskId` is given and the ledger
 * has no such task.
 */
function countEvents({ home, taskId }: IntegrityCheckRequest): number {
  if (taskId === undefined) return readLedgerOrThrow(home, (ledger) => getLedgerEventSeqRange(ledger).last, 0);
  return readById(home, taskId, (ledger, id) =>
    taskExists(ledger, id) ? getLedgerEventSeqRange(ledger).last : undefined,
  );
}

function readCheckState(request: IntegrityCheckRequest, t: Translator): IntegrityCheckState {
  const check = getFullCheck(request);
  if (!check) return { state: "idle" };
  if (check.endedAt === null) return { state: "running", share: check.share, waiting: check.startedAt === null };
  if (!check.tally) return { state: "failed", cause: check.cause ?? "" };
  return {
    state: "done",
    at: check.endedAt,
    took: check.endedAt - (check.startedAt ?? check.endedAt),
    outdated: check.version !== ledgerChangeStamp(request.home),
    result: buildIntegrityReport(check.tally, t),
    head: (request.taskId && check.tally.heads[0]?.[1]) || null,
  };
}

interface IntegrityPage {
  home: string;
  taskId: string | null;
  events: number;
  check: IntegrityCheckState;
}

export const readIntegrityPage = (request: IntegrityCheckRequest, t: Translator): IntegrityPage => ({
  home: request.home.path,
  taskId: request.taskId ?? null,
  events: countEvents(request),
  check: readCheckState(request, t),
});

export function startIntegrityCheck(request: IntegrityCheckRequest): void {
  countEvents(request);
  startFullCheck(request);
}

/**
 * Returns the last hash in each task's hash chain of events, by task id, as the newest full integrity check found it.
 * Throws if no such check has finished.
 */
export function readLastHashPerTask(home: Home): { home: string; heads: Record<string, string> } {
  const heads = getFullCheck({ home })?.tally?.heads;
  if (!heads) throw new Failure("not-found", "integrity.noRun");
  return { home: home.path, heads: Object.fromEntries(heads) };
}
