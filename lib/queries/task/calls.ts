import type { ActionDetail } from "@/lib/actions/action";
import { toAction } from "@/lib/actions/assemble";
import { readCalls } from "@/lib/actions/calls";
import { readActionDetail } from "@/lib/actions/detail";
import type { JudgedTask } from "@/lib/diagnosis/outcomes/request";
import { getTasksById } from "@/lib/hermit/ledger/tasks";
import type { ServiceScope } from "@/lib/hermit/scope";
import type { TaskIntegrityReport } from "@/lib/integrity/result";
import { verifyTask } from "@/lib/integrity/task";
import { readById } from "../by-id";
import { createOutcomeJudge } from "../outcomes";

const CALLS_PER_PAGE = 20;
const MAX_CALL_TEXT_LENGTH = 4000;

interface TaskCallsPage {
  exchange: JudgedTask;
  integrity: TaskIntegrityReport;
  details: ActionDetail[];
  total: number;
  /** The `skip` value for the next page. Null on the last page. */
  next: number | null;
}

/**
 * Reads a page of a task's tool calls with their output, oldest first. It is for clients that, unlike the task's web
 * page, cannot load one call's output on a click.
 */
export const readTaskCalls = (scope: ServiceScope, typedId: string, skip = 0, limit = CALLS_PER_PAGE): TaskCallsPage =>
  readById(scope.home, typedId, (ledger, id) => {
    const judge = createOutcomeJudge(scope);
    const [exchange] = judge.tasks(ledger, getTasksById(ledger, [id]));
    if (!exchange) return undefined;
    const { calls } = readCalls(ledger, id);
    const end = skip + limit;
    return {
      exchange,
      integrity: verifyTask(ledger, id, scope.t),
      details: calls
        .slice(skip, end)
        .map((call) =>
          readActionDetail(ledger, call, judge.call(ledger, toAction(ledger, id, call)), MAX_CALL_TEXT_LENGTH),
        ),
      total: calls.length,
      next: end < calls.length ? end : null,
    };
  });
