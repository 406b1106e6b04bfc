import { type Page, unique } from "@/lib/base/collections";
import type { JudgedTask } from "@/lib/diagnosis/outcomes/request";
import { requireLedger } from "@/lib/hermit/ledger/open";
import { getTaskFacets, getTaskPage, type TaskFilter } from "@/lib/hermit/ledger/tasks";
import type { Scope } from "@/lib/hermit/scope";
import { abridged, LINE, ROWS_PER_PAGE } from "./exchanges";
import { createJudge } from "./outcomes";

export interface TaskList extends Page<JudgedTask> {
  /** The values that the filters can take. */
  statuses: string[];
  channels: string[];
}

export const listTasks = (scope: Scope, filter: TaskFilter, size = ROWS_PER_PAGE): TaskList =>
  requireLedger(
    scope.home,
    (ledger) => {
      const { rows, next } = getTaskPage(ledger, filter, size);
      const facets = getTaskFacets(ledger);
      return {
        rows: createJudge(scope)
          .tasks(ledger, rows)
          .map((exchange) => abridged(exchange, LINE)),
        next,
        statuses: unique(facets.map(({ status }) => status)).sort(),
        channels: unique(facets.map(({ channel }) => channel)).sort(),
      };
    },
    { rows: [], next: null, statuses: [], channels: [] },
  );
