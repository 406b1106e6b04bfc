// `schedule_history` has no index and names no task. Hermit only appends to it, so a small index of it is kept in
// memory, and each read adds the rows that are new.
import { eq, gt, inArray, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { createCache } from "@/lib/base/cache";
import { SECOND } from "@/lib/base/durations";
import type { Ledger } from "../ledger/open";
import { scheduleHistory as history } from "../ledger/tables";
import { endOfTask, type HistoryEntry, type HistoryRecord, type JobTask, jobIdOf } from "./job";

export const RESULT_LIMIT = 2000;
/** How many runs of one job may overlap. Hermit has four workers by default. */
const OVERLAPPING = 16;

/** Each list is in the order in which the runs finished. */
export interface History {
  all: HistoryEntry[];
  byJob: Map<string, HistoryEntry[]>;
  newest: HistoryEntry | null;
}

const seconds = (column: SQLWrapper): SQL =>
  sql`case when abs(${column}) < 1e12 then cast(${column} as real) else 0 end`;

/** Before schema 5, a run counts as a success even when its result is the model's error. */
const ENTRY = sql`json_array(
  ${history.id}, cast(${history.jobId} as text), ${seconds(history.startedAt)}, ${seconds(history.finishedAt)},
  ${history.success} and ${history.result} not glob '[[]API Error]*',
  ${history.result} not glob '*[^' || char(32, 9, 10, 13) || ']*', is_flawed(${history.result}),
  ${history.deliveryStatus} = 'success', nullif(cast(${history.deliveryTarget} as text), ''))`;

type EntryValues = [number, string, number, number, number, number, number, number | null, string | null];

/** In the order of their ids. One JSON text is read several times faster than as many rows. */
function getEntries({ db }: Ledger, where: SQL): HistoryEntry[] {
  const json =
    db
      .select({ all: sql<string>`json_group_array(${ENTRY})` })
      .from(history)
      .where(where)
      .get()?.all ?? "[]";
  return (JSON.parse(json) as EntryValues[]).map(
    ([id, jobId, started, finished, success, emptyResult, flawed, posted, chatId]) => ({
      id,
      jobId,
      startedAt: started * SECOND,
      finishedAt: finished * SECOND,
      success: success === 1,
      emptyResult: emptyResult === 1,
      flawedResult: flawed === 1 && emptyResult === 0,
      posted: posted === null ? null : posted === 1,
      chatId,
    }),
  );
}

const cached = createCache<History>();

export function getHistory(ledger: Ledger): History {
  const isSameTable = ({ newest }: History): boolean =>
    !newest || getEntries(ledger, eq(history.id, newest.id))[0]?.finishedAt === newest.finishedAt;
  const known = cached(ledger.home.path, "", () => ({ all: [], byJob: new Map(), newest: null }), isSameTable);
  const disordered = new Set<HistoryEntry[]>();
  for (const entry of getEntries(ledger, gt(history.id, known.newest?.id ?? 0))) {
    const own = known.byJob.get(entry.jobId) ?? [];
    known.byJob.set(entry.jobId, own);
    for (const list of [known.all, own]) {
      if (entry.finishedAt < (list.at(-1)?.finishedAt ?? 0)) disordered.add(list);
      list.push(entry);
    }
    known.newest = entry;
  }
  for (const list of disordered) list.sort((a, b) => a.finishedAt - b.finishedAt);
  return known;
}

/** How many of the entries finished before a time. */
export function finishedBefore(entries: HistoryEntry[], time: number): number {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((entries[middle] as HistoryEntry).finishedAt < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The row of a job's task: the first that began before the task's end, and was written after it. */
export function entryOfTask({ all, byJob }: History, task: JobTask): HistoryEntry | undefined {
  if (task.state === "open" || task.state === "awaiting-approval") return undefined;
  const jobId = jobIdOf(task.conversationId);
  const entries = jobId ? (byJob.get(jobId) ?? []) : all;
  const end = endOfTask(task);
  const first = finishedBefore(entries, end);
  // A queued task is older than its row's start. Before schema 5 the scheduler starts the row, and then the task.
  const earliest = jobId ? task.askedAt - SECOND : 0;
  return entries.slice(first, first + OVERLAPPING).find(({ startedAt }) => startedAt >= earliest && startedAt <= end);
}

export function getRecords({ db }: Ledger, entries: HistoryEntry[]): Map<number, HistoryRecord> {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const texts = db
    .select({
      id: history.id,
      jobName: history.jobName,
      result: sql<string>`coalesce(substr(${history.result}, 1, ${RESULT_LIMIT}), '')`,
      error: sql<string | null>`substr(${history.error}, 1, ${RESULT_LIMIT})`,
      deliveryError: history.deliveryError,
    })
    .from(history)
    .where(inArray(history.id, [...byId.keys()]))
    .all();
  return new Map(texts.map((row) => [row.id, { ...(byId.get(row.id) as HistoryEntry), ...row }]));
}
