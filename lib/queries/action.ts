import { uniq } from "es-toolkit";
import type { ActionDetail } from "@/lib/actions/action";
import { toAction } from "@/lib/actions/assemble";
import { readActionDetail } from "@/lib/actions/detail";
import { readCallWindow } from "@/lib/actions/window";
import { isPresent } from "@/lib/base/collections";
import { asStrings, parseJson } from "@/lib/base/json";
import { oneLine } from "@/lib/base/text";
import { getEvent, getFirstSeqForEntity } from "@/lib/hermit/ledger/events";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getArtifact, getReceipt, type ReceiptRow } from "@/lib/hermit/ledger/records";
import { MAX_TASK_TEXT_LENGTH } from "@/lib/hermit/ledger/tasks";
import type { ServiceScope } from "@/lib/hermit/scope";
import type { IntegrityProblem } from "@/lib/integrity/result";
import { verifyTask } from "@/lib/integrity/task";
import { readById } from "./by-id";
import { createOutcomeJudge } from "./outcomes";
import { createPeopleLookup, readRequesterAndApprovers, type TaskRequesterAndApprovers } from "./people";

const MAX_SUMMARY_LENGTH = 1000;
const MAX_ARTIFACTS_LISTED = 50;

export interface ActionPage {
  detail: ActionDetail;
  /** The ids of the previous and the next tool call in the same task. */
  previous: string | null;
  next: string | null;
  /** The faults that an integrity check found in the task that made this tool call. */
  problems: IntegrityProblem[];
  people: TaskRequesterAndApprovers;
}

export interface ReceiptPage {
  receipt: Pick<ReceiptRow, "id" | "taskId" | "at" | "actionType" | "resultCode" | "summary" | "approvalId"> & {
    signed: boolean;
    artifacts: { id: string; kind: string | null }[];
  };
  /** The tool call that this receipt reports, approves or rolls back. */
  call: ActionPage | null;
}

/** Reads the page data for the tool call that the event or receipt with this `id` belongs to. */
function readToolCallForEventOrReceipt(
  scope: ServiceScope,
  ledger: Ledger,
  taskId: string,
  id: string,
  limit?: number,
): ActionPage | undefined {
  const { calls, earlier, later } = readCallWindow(
    ledger,
    taskId,
    getEvent(ledger, id)?.seq ?? getFirstSeqForEntity(ledger, taskId, id),
  );
  const index = calls.findIndex(
    ({ receipt, events }) => receipt?.id === id || events.some((event) => event.id === id || event.entityId === id),
  );
  const call = calls[index];
  return (
    call && {
      detail: readActionDetail(
        ledger,
        call,
        createOutcomeJudge(scope).call(ledger, toAction(ledger, taskId, call)),
        limit,
      ),
      previous: calls[index - 1]?.id ?? earlier,
      next: calls[index + 1]?.id ?? later,
      problems: verifyTask(ledger, taskId, scope.t).problems,
      people: readRequesterAndApprovers(ledger, createPeopleLookup(scope.home), taskId, call.approvals.length > 0),
    }
  );
}

/**
 * Reads the data for a tool call's page. If `searched` is true, long texts are cut only where the search index cuts
 * them, so that any search match is visible.
 */
export const readAction = (scope: ServiceScope, typedId: string, searched = false): ActionPage =>
  readById(scope.home, typedId, (ledger, id) => {
    const taskId = (getEvent(ledger, id) ?? getReceipt(ledger, id))?.taskId;
    return taskId
      ? readToolCallForEventOrReceipt(scope, ledger, taskId, id, searched ? MAX_TASK_TEXT_LENGTH : undefined)
      : undefined;
  });

export const readReceipt = (scope: ServiceScope, typedId: string): ReceiptPage =>
  readById(scope.home, typedId, (ledger, id) => {
    const row = getReceipt(ledger, id);
    if (!row) return undefined;
    const { taskId, at, actionType, resultCode, approvalId } = row;
    const listed = [row.inputIds, row.outputIds, row.rollbackArtifactIds].flatMap((ids) => asStrings(parseJson(ids)));
    const artifacts = uniq([...listed, row.witnessId, row.bundleId].filter(isPresent))
      .slice(0, MAX_ARTIFACTS_LISTED)
      .map((id) => ({ id, kind: getArtifact(ledger, id)?.kind ?? null }));
    const summary = row.summary && oneLine(row.summary, MAX_SUMMARY_LENGTH);
    return {
      receipt: { id, taskId, at, actionType, resultCode, summary, approvalId, signed: !!row.signature, artifacts },
      call: readToolCallForEventOrReceipt(scope, ledger, taskId, id) ?? null,
    };
  });
