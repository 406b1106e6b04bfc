// Reads a short summary of every request in a period, so that callers need to read in full only the requests that may
// have gone wrong.
import { desc, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { ADAPTERS } from "../adapters";
import type { Ledger } from "./open";
import { getTaskIdsWithUnsentAnswer, lacksUsableAnswer } from "./owed";
import { getFirstTaskRowSince } from "./periods";
import { tasks } from "./tables";
import { isUserRequestedSql, TASK_RAN_IN_BACKGROUND_SQL, taskChannelSql, taskFilterSql } from "./tasks";

export interface TaskSummary {
  id: string;
  conversationId: string;
  channel: string;
  status: string;
  createdAt: number;
  updatedAt: number;
  /** Whether the task may have gone wrong. False if it has a usable answer that is not recorded as unsent. */
  isDoubtful: boolean;
}

type TaskSummaryKind = "chore" | "doubtful" | "answered";

/**
 * Caches whether each task was answered or was one of Hermit's internal chores, because finding that out takes a search
 * of its events. The key changes whenever the task's row does.
 */
const taskKindCache = new LRUCache<string, TaskSummaryKind>({ max: 50_000 });

function getTaskKinds(ledger: Ledger, ids: string[]): Map<string, TaskSummaryKind> {
  const sendOnlyAtOnce = ADAPTERS.flatMap(({ name, sendsOnlyAtOnce }) => (sendsOnlyAtOnce ? name : []));
  const kind = sql<TaskSummaryKind>`case when not (${isUserRequestedSql}) then 'chore'
    when ${tasks.status} <> 'completed' or ${lacksUsableAnswer(ledger)} or (${taskChannelSql} in ${sendOnlyAtOnce} and ${TASK_RAN_IN_BACKGROUND_SQL}) then 'doubtful'
    else 'answered' end`;
  const rows = ledger.db.select({ id: tasks.id, kind }).from(tasks).where(taskFilterSql({ ids })).all();
  return new Map(rows.map((row) => [row.id, row.kind]));
}

/**
 * Returns a summary of each task that a person requested in a period, oldest first. If the period has more than `limit`
 * tasks, only the newest are read, and `cut` is true.
 */
export function getTaskSummaries(
  ledger: Ledger,
  range: { from: number; to: number },
  limit: number,
): { rows: TaskSummary[]; cut: boolean } {
  const { id, conversationId, status, createdAt, updatedAt } = tasks;
  const fetched = ledger.db
    .select({ id, conversationId, channel: taskChannelSql, status, createdAt, updatedAt })
    .from(tasks)
    .where(taskFilterSql({ ...range, firstRow: getFirstTaskRowSince(ledger, range.from) }))
    .orderBy(desc(tasks.row))
    .limit(limit + 1)
    .all();
  const keyed = fetched
    .slice(0, limit)
    .map((row) => ({ row, key: `${row.id} ${row.status} ${row.updatedAt} ${ledger.home.path}` }));
  const unknown = keyed.flatMap(({ row, key }) => (taskKindCache.has(key) ? [] : row.id));
  const found = getTaskKinds(ledger, unknown);
  const unsent = new Set(ADAPTERS.flatMap((adapter) => getTaskIdsWithUnsentAnswer(ledger, adapter)));
  const rows = keyed.reverse().flatMap(({ row, key }) => {
    const kind = found.get(row.id) ?? taskKindCache.get(key) ?? "doubtful";
    // Cache only results that cannot change. A task can gain its answer or its first step without any change to its
    // row, and so without a change to the cache key.
    if (kind === "answered" || (kind === "chore" && row.status === "completed")) taskKindCache.set(key, kind);
    return kind === "chore" ? [] : { ...row, isDoubtful: kind === "doubtful" || unsent.has(row.id) };
  });
  return { rows, cut: fetched.length > limit };
}
