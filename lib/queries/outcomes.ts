// Decides the outcomes of tasks and tool calls. The ledger alone is not enough. The logs may show that the chat
// platform rejected an answer, and the service's exit records may show that a "running" task died with its process.
import type { Action } from "@/lib/actions/action";
import type { Evidence } from "@/lib/diagnosis/evidence";
import { type JudgedTask, judgeTask, servicesForChannel } from "@/lib/diagnosis/outcomes/request";
import { findProcessEndStatus } from "@/lib/diagnosis/outcomes/run";
import { listRuns, type Run } from "@/lib/diagnosis/runs";
import { buildExchangeLogContext, type ExchangeLogContext, readExchanges } from "@/lib/hermit/exchanges";
import { listAdapters } from "@/lib/hermit/homes";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getTasksById, type TaskRow } from "@/lib/hermit/ledger/tasks";
import { readHomeLogs } from "@/lib/hermit/logs/files";
import type { ServiceScope } from "@/lib/hermit/scope";
import { readServiceEvidence, scopeForAdapter } from "./diagnosis/read-evidence";

export interface OutcomeJudge {
  context: ExchangeLogContext;
  /**
   * Finds the services that could have run a task from `channel` (an adapter's name, `scheduler` and so on), and
   * returns each one's runs. A run is one lifetime of the `hermit serve` process.
   */
  runs(channel: string): Run[][];
  tasks(ledger: Ledger, rows: TaskRow[]): JudgedTask[];
  /** Returns the tool call with `cutOff` set if it has no recorded result and the process that ran it has ended. */
  call(ledger: Ledger, action: Action): Action;
}

/**
 * Creates an `OutcomeJudge`, which decides the outcomes of tasks and tool calls. Pass any services' evidence that is
 * already loaded as `known`. Evidence for the other services is read only when an unfinished task needs it.
 */
export function createOutcomeJudge(
  scope: ServiceScope,
  known: Evidence[] = [],
  logs = readHomeLogs(scope.home),
): OutcomeJudge {
  const context = buildExchangeLogContext(scope.now, logs);
  const services = listAdapters(scope.home).map((adapter) => ({ adapter, runs: undefined as Run[] | undefined }));
  const runs = (channel: string): Run[][] =>
    servicesForChannel(services, channel).map((service) => {
      const evidence = known.find(({ adapter }) => adapter === service.adapter);
      service.runs ??= listRuns(evidence ?? readServiceEvidence(scopeForAdapter(scope, service.adapter)));
      return service.runs;
    });
  return {
    ...{ context, runs },
    tasks: (ledger, rows) =>
      readExchanges(ledger, rows, context).map((task) => judgeTask(task, scope.now, () => runs(task.channel))),
    call(ledger, action) {
      if (action.outcome !== "unknown" || action.receiptId !== null || action.cutOff) return action;
      const channel = getTasksById(ledger, [action.taskId])[0]?.channel ?? "";
      return {
        ...action,
        cutOff: findProcessEndStatus(runs(channel), action.startedAt ?? action.at).state === "ended",
      };
    },
  };
}
