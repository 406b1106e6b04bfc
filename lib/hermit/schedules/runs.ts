import { and, between, desc, eq, gte, lt, min, sql } from "drizzle-orm";
import { isPresent } from "@/lib/base/collections";
import { type Exchange, type ExchangeLogContext, readExchanges } from "../exchanges";
import { type Ledger, memoizePerLedger } from "../ledger/open";
import { tasks } from "../ledger/tables";
import { FINISHED_STATUSES, getTasksById } from "../ledger/tasks";
import { findHistoryEntryForTask, getHistoryEntriesWithText, getLatestJobHistoryEntries } from "./history";
import type { JobTask } from "./job";
import { JOB_CONVERSATION_PREFIX, type JobHistoryEntry, type JobHistoryEntryWithText } from "./job";

/**
 * One run of a scheduled job. Hermit writes the history row (`record`) after posting the result, so a run that is
 * waiting for approval has only a `task`.
 */
export interface JobRun {
  at: number;
  task: Exchange | null;
  record: JobHistoryEntryWithText | null;
}

const { placeholder } = sql;

/**
 * Finds the row numbers and times of a job's newest tasks. For speed it selects only what the index on (conversation,
 * time) holds; the caller loads the full tasks afterwards.
 */
const newestRunRowsQuery = memoizePerLedger((db) =>
  db
    .select({ row: tasks.row, at: tasks.createdAt })
    .from(tasks)
    .where(
      and(
        gte(tasks.conversationId, placeholder("first")),
        lt(tasks.conversationId, placeholder("last")),
        sql`${tasks.createdAt} * 1000 < ${placeholder("before")}`,
      ),
    )
    .orderBy(desc(tasks.createdAt))
    .limit(placeholder("limit"))
    .prepare(),
);

const taskIdByRowQuery = memoizePerLedger((db) =>
  db
    .select({ id: tasks.id })
    .from(tasks)
    .where(eq(tasks.row, placeholder("row")))
    .prepare(),
);

/**
 * Finds the job tasks that were created during these history entries. Before ledger schema 5 a task's conversation id
 * does not include the job id, so time is the only link.
 */
function findLegacyRunTasksByTime({ db }: Ledger, entries: JobHistoryEntry[]): { row: number; at: number }[] {
  if (entries.length === 0) return [];
  const from = Math.min(...entries.map(({ startedAt }) => startedAt));
  const to = Math.max(...entries.map(({ finishedAt }) => finishedAt));
  return db
    .select({ row: tasks.row, at: tasks.createdAt })
    .from(tasks)
    .where(and(sql`${tasks.conversationId} glob 'schedule-????????'`, between(tasks.createdAt, from, to)))
    .all();
}

export interface JobRunPageOptions {
  limit: number;
  /** If set, only runs that began before this time are returned. */
  before?: number;
}

/** Maps each job id to that job's latest runs, newest first. */
export function getRuns(
  ledger: Ledger,
  jobIds: string[],
  range: JobRunPageOptions,
  context: ExchangeLogContext,
): Map<string, JobRun[]> {
  const { limit, before = Number.MAX_SAFE_INTEGER } = range;
  const found = jobIds.map((jobId) => {
    const [first, last] = ["-", "."].map((next) => `${JOB_CONVERSATION_PREFIX}${jobId}${next}`);
    const named = newestRunRowsQuery(ledger).all({ first, last, before, limit });
    // Fill up to `limit` from the scheduler's history, which also covers older runs whose tasks do not name the job.
    return {
      jobId,
      named,
      earlier: getLatestJobHistoryEntries(ledger, jobId, limit - named.length, named.at(-1)?.at ?? before),
    };
  });
  const unnamed = findLegacyRunTasksByTime(
    ledger,
    found.flatMap(({ earlier }) => earlier),
  );
  const located = found.map(({ jobId, named, earlier }) => {
    const older = earlier.map((entry) => {
      const { startedAt, finishedAt } = entry;
      return { at: startedAt, row: unnamed.findLast(({ at }) => at >= startedAt && at <= finishedAt)?.row, entry };
    });
    return { jobId, runs: [...named.map((run) => ({ ...run, entry: undefined })), ...older] };
  });

  const rows = located.flatMap(({ runs }) => runs.map(({ row }) => row).filter(isPresent));
  const taskIds = rows.map((row) => taskIdByRowQuery(ledger).get({ row })?.id).filter(isPresent);
  const exchanges = readExchanges(ledger, getTasksById(ledger, taskIds), context);
  const byRow = new Map(exchanges.map((task) => [task.row, task]));
  const paired = located.map(({ jobId, runs }) => ({
    jobId,
    runs: runs.map(({ at, row, entry }) => {
      const task = byRow.get(row ?? -1) ?? null;
      return { at, task, entry: entry ?? (task && findHistoryEntryForTask(ledger, task)) };
    }),
  }));
  const records = getHistoryEntriesWithText(
    ledger,
    paired.flatMap(({ runs }) => runs.map(({ entry }) => entry).filter(isPresent)),
  );
  return new Map(
    paired.map(({ jobId, runs }) => [
      jobId,
      runs.map(({ at, task, entry }) => ({ at, task, record: records.get(entry?.id ?? -1) ?? null })),
    ]),
  );
}

/**
 * Returns the main task of each job run, reading the tasks table from row `firstRow` onwards. The main task is the
 * first in the run's conversation. Any later tasks there are Hermit's housekeeping.
 */
export const getMainTasksForJobRuns = ({ db }: Ledger, firstRow: number): (JobTask & { id: string })[] =>
  db
    // In a grouped query with `min()`, SQLite takes the other columns from the row that has the minimum.
    .select({
      row: min(tasks.row),
      id: tasks.id,
      conversationId: tasks.conversationId,
      state: tasks.status,
      askedAt: tasks.createdAt,
      at: tasks.updatedAt,
    })
    .from(tasks)
    .where(and(gte(tasks.row, firstRow), sql`+${tasks.conversationId} glob 'schedule-*'`))
    .groupBy(sql`+${tasks.conversationId}`)
    .all()
    .map(({ at, state, ...task }) => ({
      ...task,
      state: FINISHED_STATUSES.includes(state) ? state : "open",
      answer: { at },
      lastEvent: null,
    }));
