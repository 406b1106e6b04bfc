import { uniq } from "es-toolkit";
import type { Page } from "@/lib/base/collections";
import type { JudgedTask } from "@/lib/diagnosis/outcomes/request";
import { readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { getDistinctStatusesAndChannels, getTaskPage, type TaskFilter } from "@/lib/hermit/ledger/tasks";
import type { ServiceScope } from "@/lib/hermit/scope";
import { MAX_TEXT_LENGTH_IN_LIST, ROWS_PER_PAGE, truncateTaskTexts } from "./exchanges";
import { createOutcomeJudge } from "./outcomes";
import { buildRequesterFilter, createPeopleLookup } from "./people";

export interface ListedTask extends JudgedTask {
  /** False if Hermit started the task for its own housekeeping, such as saving a memory. */
  askedFor: boolean;
  askedBy: string | null;
}

export interface TaskList extends Page<ListedTask> {
  /** Every task status in the ledger, to offer in the list's filter. `channels` likewise has every channel. */
  statuses: string[];
  channels: string[];
}

/** Reads a page of tasks that match a filter. If `person` (a user id) is given, lists only that user's requests. */
export const listTasks = (
  scope: ServiceScope,
  { person, ...filter }: TaskFilter & { person?: string },
  size = ROWS_PER_PAGE,
): TaskList =>
  readLedgerOrThrow(
    scope.home,
    (ledger) => {
      const { rows, next } = getTaskPage(
        ledger,
        { ...filter, ...(person && buildRequesterFilter(ledger, person)) },
        size,
      );
      const facets = getDistinctStatusesAndChannels(ledger);
      const askers = createPeopleLookup(scope.home).askers(
        ledger,
        rows.map(({ id }) => id),
      );
      return {
        rows: createOutcomeJudge(scope)
          .tasks(ledger, rows)
          .map((exchange, n) => ({
            ...truncateTaskTexts(exchange, MAX_TEXT_LENGTH_IN_LIST),
            askedFor: rows[n]?.askedFor ?? true,
            askedBy: askers.get(exchange.taskId) ?? null,
          })),
        next,
        statuses: uniq(facets.map(({ status }) => status)).sort(),
        channels: uniq(facets.map(({ channel }) => channel)).sort(),
      };
    },
    { rows: [], next: null, statuses: [], channels: [] },
  );
