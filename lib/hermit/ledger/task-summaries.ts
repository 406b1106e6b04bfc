// Every request of a period in a few columns, so that only those that may have gone wrong need to be read in full.
import { desc, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { ADAPTERS } from "../adapters";
import type { Ledger } from "./open";
import { getUnsentIds, lacksUsableAnswer } from "./owed";
import { getFirstRowSince } from "./periods";
import { tasks } from "./tables";
import { askedFor, channel, matching, RAN_IN_BACKGROUND } from "./tasks";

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

type Kind = "chore" | "doubtful" | "answered";

/** Caches each task's kind until the task changes, because finding it takes a search of its events. */
const kinds = new LRUCache<string, Kind>({ max: 50_000 });

function getKinds(ledger: Ledger, ids: string[]): Map<string, Kind> {
  const sendOnlyAtOnce = ADAPTERS.flatMap(({ name, sendsOnlyAtOnce }) => (sendsOnlyAtOnce ? name : []));
  const kind = sql<Kind>`case when not (${askedFor}) then 'chore'
    when ${tasks.status} <> 'completed' or ${lacksUsableAnswer(ledger)} or (${channel} in ${sendOnlyAtOnce} and ${RAN_IN_BACKGROUND}) then 'doubtful'
    else 'answered' end`;
  const rows = ledger.db.select({ id: tasks.id, kind }).from(tasks).where(matching({ ids })).all();
  return new Map(rows.map((row) => [row.id, row.kind]));
}

/** Oldest first. If the period has more tasks than `limit`, the newest are read, and `cut` is set. */
export function getTaskSummaries(
  ledger: Ledger,
  range: { from: number; to: number },
  limit: number,
): { rows: TaskSummary[]; cut: boolean } {
  const { id, conversationId, status, createdAt, updatedAt } = tasks;
  const fetched = ledger.db
    .select({ id, conversationId, channel, status, createdAt, updatedAt })
    .from(tasks)
    .where(matching({ ...range, firstRow: getFirstRowSince(ledger, range.from) }))
    .orderBy(desc(tasks.row))
    .limit(limit + 1)
    .all();
  const keyed = fetched
    .slice(0, limit)
    .map((row) => ({ row, key: `${row.id} ${row.status} ${row.updatedAt} ${ledger.home.path}` }));
  const unknown = keyed.flatMap(({ row, key }) => (kinds.has(key) ? [] : row.id));
  const found = getKinds(ledger, unknown);
  const unsent = new Set(ADAPTERS.flatMap((adapter) => getUnsentIds(ledger, adapter)));
  const rows = keyed.reverse().flatMap(({ row, key }) => {
    const kind = found.get(row.id) ?? kinds.get(key) ?? "doubtful";
    // Cache only final kinds: a task can gain its answer, or its first step, with no change to its row.
    if (kind === "answered" || (kind === "chore" && row.status === "completed")) kinds.set(key, kind);
    return kind === "chore" ? [] : { ...row, isDoubtful: kind === "doubtful" || unsent.has(row.id) };
  });
  return { rows, cut: fetched.length > limit };
}
