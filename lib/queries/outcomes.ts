// Gives tasks and tool calls their outcomes. That takes more than the ledger: the logs show a refused answer, and the
// service's own records show that a task which looks as if it were running died with its process.
import type { Action } from "@/lib/actions/action";
import type { Evidence } from "@/lib/diagnosis/evidence";
import { type JudgedTask, judgeTask, servicesForChannel } from "@/lib/diagnosis/outcomes/request";
import { findProcessEndStatus } from "@/lib/diagnosis/outcomes/run";
import { listRuns, type Run } from "@/lib/diagnosis/runs";
import { type ExchangeContext, exchangeContext, readExchanges } from "@/lib/hermit/exchanges";
import { listAdapters } from "@/lib/hermit/homes";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getTasksById, type TaskRow } from "@/lib/hermit/ledger/tasks";
import { readHomeLogs } from "@/lib/hermit/logs/files";
import type { ServiceScope } from "@/lib/hermit/scope";
import { readServiceEvidence, scopeForAdapter } from "./diagnosis/read-evidence";

export interface OutcomeJudge {
  context: ExchangeContext;
  /** Returns the process runs of each service that could have run a task from this channel. */
  runs(channel: string): Run[][];
  tasks(ledger: Ledger, rows: TaskRow[]): JudgedTask[];
  /** Marks a call that never reported back as cut off, if the process that ran it has ended. */
  call(ledger: Ledger, action: Action): Action;
}

/**
 * Creates an `OutcomeJudge`. It reuses the evidence in `known`, and reads another service's evidence only when an
 * unfinished task needs it.
 */
export function createOutcomeJudge(
  scope: ServiceScope,
  known: Evidence[] = [],
  logs = readHomeLogs(scope.home),
): OutcomeJudge {
  const context = exchangeContext(scope.now, logs);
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
