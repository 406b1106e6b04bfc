import { and, between, desc, eq, gte, lt, min, sql } from "drizzle-orm";
import { isPresent } from "@/lib/base/collections";
import { type Exchange, type ExchangeContext, readExchanges } from "../exchanges";
import { type Ledger, memoizePerLedger } from "../ledger/open";
import { tasks } from "../ledger/tables";
import { FINISHED_STATUSES, getTasksById } from "../ledger/tasks";
import { findHistoryEntryForTask, getHistoryRecords, getLastEntries } from "./history";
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

/** Reads only the index on (conversation, time). A task's own row is read once it has been chosen. */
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

const taskAtRow = memoizePerLedger((db) =>
  db
    .select({ id: tasks.id })
    .from(tasks)
    .where(eq(tasks.row, placeholder("row")))
    .prepare(),
);

/** Before schema 5 a run's conversation does not name its job, so its task is found by time. */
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

export interface RunRange {
  limit: number;
  /** Only runs that began earlier. */
  before?: number;
}

/** The newest runs of each job, newest first. */
export function getRuns(
  ledger: Ledger,
  jobIds: string[],
  range: RunRange,
  context: ExchangeContext,
): Map<string, JobRun[]> {
  const { limit, before = Number.MAX_SAFE_INTEGER } = range;
  const found = jobIds.map((jobId) => {
    const [first, last] = ["-", "."].map((next) => `${JOB_CONVERSATION_PREFIX}${jobId}${next}`);
    const named = newestRunRowsQuery(ledger).all({ first, last, before, limit });
    // Any earlier runs have a history row, and no task that names the job.
    return { jobId, named, earlier: getLastEntries(ledger, jobId, limit - named.length, named.at(-1)?.at ?? before) };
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
  const taskIds = rows.map((row) => taskAtRow(ledger).get({ row })?.id).filter(isPresent);
  const exchanges = readExchanges(ledger, getTasksById(ledger, taskIds), context);
  const byRow = new Map(exchanges.map((task) => [task.row, task]));
  const paired = located.map(({ jobId, runs }) => ({
    jobId,
    runs: runs.map(({ at, row, entry }) => {
      const task = byRow.get(row ?? -1) ?? null;
      return { at, task, entry: entry ?? (task && findHistoryEntryForTask(ledger, task)) };
    }),
  }));
  const records = getHistoryRecords(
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
 * Returns each job run's main task, from `firstRow` onwards. That is the first task in the run's conversation; later
 * ones are Hermit's housekeeping.
 */
export const getRunTasks = ({ db }: Ledger, firstRow: number): (JobTask & { id: string })[] =>
  db
    // SQLite takes the bare columns from the row that holds the minimum.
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
