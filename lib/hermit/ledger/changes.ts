// Queries for the rows added to a ledger since an earlier read. Hermit only ever appends events and artifacts.
import { and, between, desc, gt, inArray, isNotNull, lte, max, min, type SQL, sql } from "drizzle-orm";
import type { IncomingMessageRow } from "./conversations";
import type { Ledger } from "./open";
import { artifacts, events, ingresses, tasks } from "./tables";

/**
 * A bookmark in a table: a row number, and the id that the row had. If that row later has a different id, the ledger
 * has been replaced.
 */
export interface RowBookmark {
  row: number;
  id: string;
}

const APPEND_ONLY_TABLES = {
  events: { table: events, row: events.seq, id: events.id },
  artifacts: { table: artifacts, row: artifacts.row, id: artifacts.id },
  tasks: { table: tasks, row: tasks.row, id: tasks.id },
};
export type AppendOnlyTable = keyof typeof APPEND_ONLY_TABLES;

/** Returns the number and id of the table's last row whose number is at most `upTo`, or row 0 if there is none. */
export function getLastRowBookmark({ db }: Ledger, name: AppendOnlyTable, upTo = Number.MAX_SAFE_INTEGER): RowBookmark {
  const { table, row, id } = APPEND_ONLY_TABLES[name];
  return (
    db.select({ row, id }).from(table).where(lte(row, upTo)).orderBy(desc(row)).limit(1).get() ?? { row: 0, id: "" }
  );
}

/**
 * Returns the last row of the next batch of at most `count` rows that follows row number `after`. The batch starts at
 * the next row that exists, since deleted rows leave gaps in the numbers.
 */
export function getNextBatchEndBookmark(
  ledger: Ledger,
  name: AppendOnlyTable,
  after: number,
  count: number,
): RowBookmark {
  const { table, row } = APPEND_ONLY_TABLES[name];
  const next = ledger.db.select({ row }).from(table).where(gt(row, after)).orderBy(row).limit(1).get();
  return getLastRowBookmark(ledger, name, (next?.row ?? after) + count - 1);
}

/**
 * Something that ledger events are about, such as a task, an approval or a receipt. `eventId` and `at` are the id and
 * time of its first event in the range that was read.
 */
export interface EventEntity {
  id: string;
  type: string;
  taskId: string | null;
  eventId: string;
  at: number;
}

export const getEventEntitiesInSeqRange = ({ db }: Ledger, first: number, last: number): EventEntity[] =>
  db
    // With `min()` in the select list, SQLite takes the other columns from the same row: the entity's first event.
    .select({
      seq: min(events.seq),
      id: events.entityId,
      type: events.entityType,
      taskId: events.taskId,
      eventId: events.id,
      at: events.at,
    })
    .from(events)
    .where(between(events.seq, first, last))
    .groupBy(events.entityId, events.taskId)
    .orderBy(min(events.seq))
    .all();

const lastEventSeqSql: SQL<number | null> =
  sql`(select max(${events.seq}) from ${events} where "events"."task_id" = "tasks"."task_id")`;

/**
 * Returns those of the given tasks whose newest event has a sequence number of at most `upTo`, sorted by that number.
 */
export function getTasksWithLastSeqUpTo({ db }: Ledger, ids: string[], upTo: number): { id: string; last: number }[] {
  return db
    .select({ id: tasks.id, last: sql<number>`${lastEventSeqSql}` })
    .from(tasks)
    .where(and(inArray(tasks.id, ids), lte(lastEventSeqSql, upTo)))
    .orderBy(lastEventSeqSql)
    .all();
}

/**
 * Returns the ids of the tasks in rows `first` to `last` that have no events. Hermit writes an event with every task,
 * so these tasks' events must have been lost.
 */
export function getTasksWithoutEvents({ db }: Ledger, first: number, last: number): string[] {
  const where = and(between(tasks.row, first, last), sql`${lastEventSeqSql} is null`);
  return db
    .select({ id: tasks.id })
    .from(tasks)
    .where(where)
    .all()
    .map(({ id }) => id);
}

export const getIngressesById = ({ db }: Ledger, ids: string[]): IncomingMessageRow[] =>
  db.select().from(ingresses).where(inArray(ingresses.id, ids)).orderBy(ingresses.row).all();

export function getArtifactRowRangesByTask(
  { db }: Ledger,
  first: number,
  last: number,
): { taskId: string; first: number; last: number }[] {
  return db
    .select({
      taskId: sql<string>`${artifacts.taskId}`,
      first: min(artifacts.row).mapWith(Number),
      last: max(artifacts.row).mapWith(Number),
    })
    .from(artifacts)
    .where(and(between(artifacts.row, first, last), isNotNull(artifacts.taskId)))
    .groupBy(artifacts.taskId)
    .all();
}
